@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.manage.connect.MatchingFiles files
<section class="card" aria-labelledby="files-title">
  <header>
    <h2 id="files-title">Files to read</h2>
    <span class="small muted">@if(files.total() > files.newest().size())The newest ${files.newest().size()} of @endif${Words.count(files.total(), "file")}</span>
  </header>
  <table class="list">
    <thead><tr><th scope="col">File</th><th scope="col">Modified</th></tr></thead>
    <tbody>
      @for(var file : files.newest())
        <tr><td>${Words.shorten(file.name(), 120)}</td><td>@template.parts.time(page, file.modified())</td></tr>
      @endfor
    </tbody>
  </table>
</section>
