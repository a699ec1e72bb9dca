@import dev.rowkeep.app.web.*
@param Page page
@param SourceForm source
!{var isUpload = source.kind().kind().equals("upload");}
@template.source.frame(page = page, title = Labels.kind(source.kind().kind()), crumb = @`<a href="/new">New connection</a>`, asksAtOnce = isUpload, fields = @`
  @template.source.fields(source)
  @if(!isUpload)
    <div class="row"><button class="button primary">Preview</button><span class="help">Nothing is saved yet. Passwords and tokens are stored encrypted.</span></div>
  @endif
`)
