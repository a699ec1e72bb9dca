<%-- An output in a box that it fits. --%>
@import dev.rowkeep.app.server.InertOutputs
@param String address
@param String extension
@param String title
@if(InertOutputs.isVideo(extension))<video class="output" src="${address}" controls preload="metadata" aria-label="${title}"></video>
@elseif(InertOutputs.isMedia(extension))<img class="output" src="${address}" alt="${title}">
@elseif(InertOutputs.isShown(extension))<div class="output" data-fits="${extension}"><iframe sandbox title="${title}" src="${address}"></iframe></div>@endif
