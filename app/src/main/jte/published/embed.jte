@param String url
@param String title
@param String base
<iframe src="${url}?embed=light" title="${title}" width="100%" height="640" style="border:0" loading="lazy" data-rowkeep></iframe>
<script src="${base}/p/_/embed.js" async></script>
