<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/pegbar/Pegbar">
    <file>style.css</file>
    <file>ui/export-dialog.ui</file>
    <file>ui/new-shot.ui</file>
    <file>ui/shot-settings.ui</file>
    <file>ui/window.ui</file>
  </gresource>
  <gresource prefix="/org/pegbar/Pegbar/icons/scalable/actions">
    <file alias="pb-add-symbolic.svg">icons/pb-add-symbolic.svg</file>
    <file alias="pb-aligned-symbolic.svg">icons/pb-aligned-symbolic.svg</file>
    <file alias="pb-auto-key-symbolic.svg">icons/pb-auto-key-symbolic.svg</file>
    <file alias="pb-automatic-symbolic.svg">icons/pb-automatic-symbolic.svg</file>
    <file alias="pb-bezier-symbolic.svg">icons/pb-bezier-symbolic.svg</file>
    <file alias="pb-broken-symbolic.svg">icons/pb-broken-symbolic.svg</file>
    <file alias="pb-brush-symbolic.svg">icons/pb-brush-symbolic.svg</file>
    <file alias="pb-close-symbolic.svg">icons/pb-close-symbolic.svg</file>
    <file alias="pb-closed-symbolic.svg">icons/pb-closed-symbolic.svg</file>
    <file alias="pb-down-symbolic.svg">icons/pb-down-symbolic.svg</file>
    <file alias="pb-duplicate-symbolic.svg">icons/pb-duplicate-symbolic.svg</file>
    <file alias="pb-ease-symbolic.svg">icons/pb-ease-symbolic.svg</file>
    <file alias="pb-eraser-symbolic.svg">icons/pb-eraser-symbolic.svg</file>
    <file alias="pb-first-symbolic.svg">icons/pb-first-symbolic.svg</file>
    <file alias="pb-fit-symbolic.svg">icons/pb-fit-symbolic.svg</file>
    <file alias="pb-group-symbolic.svg">icons/pb-group-symbolic.svg</file>
    <file alias="pb-hidden-symbolic.svg">icons/pb-hidden-symbolic.svg</file>
    <file alias="pb-hold-symbolic.svg">icons/pb-hold-symbolic.svg</file>
    <file alias="pb-key-symbolic.svg">icons/pb-key-symbolic.svg</file>
    <file alias="pb-last-symbolic.svg">icons/pb-last-symbolic.svg</file>
    <file alias="pb-linear-symbolic.svg">icons/pb-linear-symbolic.svg</file>
    <file alias="pb-list-symbolic.svg">icons/pb-list-symbolic.svg</file>
    <file alias="pb-locked-symbolic.svg">icons/pb-locked-symbolic.svg</file>
    <file alias="pb-longer-symbolic.svg">icons/pb-longer-symbolic.svg</file>
    <file alias="pb-loop-symbolic.svg">icons/pb-loop-symbolic.svg</file>
    <file alias="pb-menu-symbolic.svg">icons/pb-menu-symbolic.svg</file>
    <file alias="pb-move-symbolic.svg">icons/pb-move-symbolic.svg</file>
    <file alias="pb-new-drawing-symbolic.svg">icons/pb-new-drawing-symbolic.svg</file>
    <file alias="pb-next-drawing-symbolic.svg">icons/pb-next-drawing-symbolic.svg</file>
    <file alias="pb-next-symbolic.svg">icons/pb-next-symbolic.svg</file>
    <file alias="pb-no-key-symbolic.svg">icons/pb-no-key-symbolic.svg</file>
    <file alias="pb-no-onion-symbolic.svg">icons/pb-no-onion-symbolic.svg</file>
    <file alias="pb-no-solo-symbolic.svg">icons/pb-no-solo-symbolic.svg</file>
    <file alias="pb-on-top-symbolic.svg">icons/pb-on-top-symbolic.svg</file>
    <file alias="pb-once-symbolic.svg">icons/pb-once-symbolic.svg</file>
    <file alias="pb-onion-symbolic.svg">icons/pb-onion-symbolic.svg</file>
    <file alias="pb-open-symbolic.svg">icons/pb-open-symbolic.svg</file>
    <file alias="pb-pegs-symbolic.svg">icons/pb-pegs-symbolic.svg</file>
    <file alias="pb-pin-symbolic.svg">icons/pb-pin-symbolic.svg</file>
    <file alias="pb-ping-pong-symbolic.svg">icons/pb-ping-pong-symbolic.svg</file>
    <file alias="pb-play-symbolic.svg">icons/pb-play-symbolic.svg</file>
    <file alias="pb-previous-drawing-symbolic.svg">icons/pb-previous-drawing-symbolic.svg</file>
    <file alias="pb-previous-symbolic.svg">icons/pb-previous-symbolic.svg</file>
    <file alias="pb-redo-symbolic.svg">icons/pb-redo-symbolic.svg</file>
    <file alias="pb-scale-symbolic.svg">icons/pb-scale-symbolic.svg</file>
    <file alias="pb-shorter-symbolic.svg">icons/pb-shorter-symbolic.svg</file>
    <file alias="pb-simplify-symbolic.svg">icons/pb-simplify-symbolic.svg</file>
    <file alias="pb-snap-symbolic.svg">icons/pb-snap-symbolic.svg</file>
    <file alias="pb-solo-symbolic.svg">icons/pb-solo-symbolic.svg</file>
    <file alias="pb-still-symbolic.svg">icons/pb-still-symbolic.svg</file>
    <file alias="pb-stop-symbolic.svg">icons/pb-stop-symbolic.svg</file>
    <file alias="pb-trash-symbolic.svg">icons/pb-trash-symbolic.svg</file>
    <file alias="pb-undo-symbolic.svg">icons/pb-undo-symbolic.svg</file>
    <file alias="pb-unlocked-symbolic.svg">icons/pb-unlocked-symbolic.svg</file>
    <file alias="pb-up-symbolic.svg">icons/pb-up-symbolic.svg</file>
    <file alias="pb-visible-symbolic.svg">icons/pb-visible-symbolic.svg</file>
    <file alias="pb-zoom-in-symbolic.svg">icons/pb-zoom-in-symbolic.svg</file>
    <file alias="pb-zoom-out-symbolic.svg">icons/pb-zoom-out-symbolic.svg</file>
  </gresource>
</gresources>
