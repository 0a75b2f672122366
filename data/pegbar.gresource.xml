<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/pegbar/Pegbar">
    <file>style.css</file>
    <file>ui/export-dialog.ui</file>
    <file>ui/export-form.ui</file>
    <file>ui/shot-form.ui</file>
    <file>ui/shot-settings.ui</file>
    <file>ui/sidebar.ui</file>
    <file>ui/welcome.ui</file>
    <file>ui/window.ui</file>
  </gresource>
  <gresource prefix="/org/pegbar/Pegbar/icons/scalable/actions">
    <file alias="pb-add-symbolic.svg">icons/pb-add-symbolic.svg</file>
    <file alias="pb-aligned-symbolic.svg">icons/pb-aligned-symbolic.svg</file>
    <file alias="pb-alpha-lock-symbolic.svg">icons/pb-alpha-lock-symbolic.svg</file>
    <file alias="pb-arrow-symbolic.svg">icons/pb-arrow-symbolic.svg</file>
    <file alias="pb-audible-symbolic.svg">icons/pb-audible-symbolic.svg</file>
    <file alias="pb-auto-key-symbolic.svg">icons/pb-auto-key-symbolic.svg</file>
    <file alias="pb-automatic-symbolic.svg">icons/pb-automatic-symbolic.svg</file>
    <file alias="pb-baked-symbolic.svg">icons/pb-baked-symbolic.svg</file>
    <file alias="pb-behind-symbolic.svg">icons/pb-behind-symbolic.svg</file>
    <file alias="pb-bezier-symbolic.svg">icons/pb-bezier-symbolic.svg</file>
    <file alias="pb-broken-symbolic.svg">icons/pb-broken-symbolic.svg</file>
    <file alias="pb-brush-symbolic.svg">icons/pb-brush-symbolic.svg</file>
    <file alias="pb-cage-symbolic.svg">icons/pb-cage-symbolic.svg</file>
    <file alias="pb-camera-symbolic.svg">icons/pb-camera-symbolic.svg</file>
    <file alias="pb-clip-symbolic.svg">icons/pb-clip-symbolic.svg</file>
    <file alias="pb-clone-layer-symbolic.svg">icons/pb-clone-layer-symbolic.svg</file>
    <file alias="pb-close-symbolic.svg">icons/pb-close-symbolic.svg</file>
    <file alias="pb-closed-symbolic.svg">icons/pb-closed-symbolic.svg</file>
    <file alias="pb-detach-symbolic.svg">icons/pb-detach-symbolic.svg</file>
    <file alias="pb-dock-symbolic.svg">icons/pb-dock-symbolic.svg</file>
    <file alias="pb-done-symbolic.svg">icons/pb-done-symbolic.svg</file>
    <file alias="pb-down-symbolic.svg">icons/pb-down-symbolic.svg</file>
    <file alias="pb-driver-symbolic.svg">icons/pb-driver-symbolic.svg</file>
    <file alias="pb-duplicate-symbolic.svg">icons/pb-duplicate-symbolic.svg</file>
    <file alias="pb-ease-symbolic.svg">icons/pb-ease-symbolic.svg</file>
    <file alias="pb-ellipse-symbolic.svg">icons/pb-ellipse-symbolic.svg</file>
    <file alias="pb-eraser-symbolic.svg">icons/pb-eraser-symbolic.svg</file>
    <file alias="pb-file-symbolic.svg">icons/pb-file-symbolic.svg</file>
    <file alias="pb-fill-symbolic.svg">icons/pb-fill-symbolic.svg</file>
    <file alias="pb-filter-symbolic.svg">icons/pb-filter-symbolic.svg</file>
    <file alias="pb-first-symbolic.svg">icons/pb-first-symbolic.svg</file>
    <file alias="pb-fit-symbolic.svg">icons/pb-fit-symbolic.svg</file>
    <file alias="pb-flip-across-symbolic.svg">icons/pb-flip-across-symbolic.svg</file>
    <file alias="pb-flip-down-symbolic.svg">icons/pb-flip-down-symbolic.svg</file>
    <file alias="pb-gradient-symbolic.svg">icons/pb-gradient-symbolic.svg</file>
    <file alias="pb-grid-symbolic.svg">icons/pb-grid-symbolic.svg</file>
    <file alias="pb-group-symbolic.svg">icons/pb-group-symbolic.svg</file>
    <file alias="pb-grow-symbolic.svg">icons/pb-grow-symbolic.svg</file>
    <file alias="pb-hidden-symbolic.svg">icons/pb-hidden-symbolic.svg</file>
    <file alias="pb-history-symbolic.svg">icons/pb-history-symbolic.svg</file>
    <file alias="pb-hold-symbolic.svg">icons/pb-hold-symbolic.svg</file>
    <file alias="pb-import-symbolic.svg">icons/pb-import-symbolic.svg</file>
    <file alias="pb-intersect-symbolic.svg">icons/pb-intersect-symbolic.svg</file>
    <file alias="pb-key-symbolic.svg">icons/pb-key-symbolic.svg</file>
    <file alias="pb-keyboard-symbolic.svg">icons/pb-keyboard-symbolic.svg</file>
    <file alias="pb-lasso-symbolic.svg">icons/pb-lasso-symbolic.svg</file>
    <file alias="pb-last-symbolic.svg">icons/pb-last-symbolic.svg</file>
    <file alias="pb-line-symbolic.svg">icons/pb-line-symbolic.svg</file>
    <file alias="pb-linear-symbolic.svg">icons/pb-linear-symbolic.svg</file>
    <file alias="pb-liquify-symbolic.svg">icons/pb-liquify-symbolic.svg</file>
    <file alias="pb-list-symbolic.svg">icons/pb-list-symbolic.svg</file>
    <file alias="pb-locked-symbolic.svg">icons/pb-locked-symbolic.svg</file>
    <file alias="pb-longer-symbolic.svg">icons/pb-longer-symbolic.svg</file>
    <file alias="pb-loop-symbolic.svg">icons/pb-loop-symbolic.svg</file>
    <file alias="pb-mask-symbolic.svg">icons/pb-mask-symbolic.svg</file>
    <file alias="pb-menu-symbolic.svg">icons/pb-menu-symbolic.svg</file>
    <file alias="pb-mesh-symbolic.svg">icons/pb-mesh-symbolic.svg</file>
    <file alias="pb-move-symbolic.svg">icons/pb-move-symbolic.svg</file>
    <file alias="pb-muted-symbolic.svg">icons/pb-muted-symbolic.svg</file>
    <file alias="pb-new-drawing-symbolic.svg">icons/pb-new-drawing-symbolic.svg</file>
    <file alias="pb-next-drawing-symbolic.svg">icons/pb-next-drawing-symbolic.svg</file>
    <file alias="pb-next-symbolic.svg">icons/pb-next-symbolic.svg</file>
    <file alias="pb-no-key-symbolic.svg">icons/pb-no-key-symbolic.svg</file>
    <file alias="pb-no-onion-symbolic.svg">icons/pb-no-onion-symbolic.svg</file>
    <file alias="pb-no-solo-symbolic.svg">icons/pb-no-solo-symbolic.svg</file>
    <file alias="pb-no-star-symbolic.svg">icons/pb-no-star-symbolic.svg</file>
    <file alias="pb-node-symbolic.svg">icons/pb-node-symbolic.svg</file>
    <file alias="pb-on-top-symbolic.svg">icons/pb-on-top-symbolic.svg</file>
    <file alias="pb-once-symbolic.svg">icons/pb-once-symbolic.svg</file>
    <file alias="pb-onion-symbolic.svg">icons/pb-onion-symbolic.svg</file>
    <file alias="pb-open-symbolic.svg">icons/pb-open-symbolic.svg</file>
    <file alias="pb-palette-symbolic.svg">icons/pb-palette-symbolic.svg</file>
    <file alias="pb-pegs-symbolic.svg">icons/pb-pegs-symbolic.svg</file>
    <file alias="pb-pen-symbolic.svg">icons/pb-pen-symbolic.svg</file>
    <file alias="pb-perspective-symbolic.svg">icons/pb-perspective-symbolic.svg</file>
    <file alias="pb-pick-symbolic.svg">icons/pb-pick-symbolic.svg</file>
    <file alias="pb-pin-symbolic.svg">icons/pb-pin-symbolic.svg</file>
    <file alias="pb-ping-pong-symbolic.svg">icons/pb-ping-pong-symbolic.svg</file>
    <file alias="pb-play-symbolic.svg">icons/pb-play-symbolic.svg</file>
    <file alias="pb-points-symbolic.svg">icons/pb-points-symbolic.svg</file>
    <file alias="pb-previous-drawing-symbolic.svg">icons/pb-previous-drawing-symbolic.svg</file>
    <file alias="pb-previous-symbolic.svg">icons/pb-previous-symbolic.svg</file>
    <file alias="pb-push-symbolic.svg">icons/pb-push-symbolic.svg</file>
    <file alias="pb-radial-symbolic.svg">icons/pb-radial-symbolic.svg</file>
    <file alias="pb-recolour-symbolic.svg">icons/pb-recolour-symbolic.svg</file>
    <file alias="pb-rectangle-symbolic.svg">icons/pb-rectangle-symbolic.svg</file>
    <file alias="pb-redo-symbolic.svg">icons/pb-redo-symbolic.svg</file>
    <file alias="pb-reference-symbolic.svg">icons/pb-reference-symbolic.svg</file>
    <file alias="pb-replace-symbolic.svg">icons/pb-replace-symbolic.svg</file>
    <file alias="pb-rig-symbolic.svg">icons/pb-rig-symbolic.svg</file>
    <file alias="pb-scale-symbolic.svg">icons/pb-scale-symbolic.svg</file>
    <file alias="pb-search-symbolic.svg">icons/pb-search-symbolic.svg</file>
    <file alias="pb-select-symbolic.svg">icons/pb-select-symbolic.svg</file>
    <file alias="pb-settings-symbolic.svg">icons/pb-settings-symbolic.svg</file>
    <file alias="pb-shape-symbolic.svg">icons/pb-shape-symbolic.svg</file>
    <file alias="pb-shorter-symbolic.svg">icons/pb-shorter-symbolic.svg</file>
    <file alias="pb-shrink-symbolic.svg">icons/pb-shrink-symbolic.svg</file>
    <file alias="pb-simplify-symbolic.svg">icons/pb-simplify-symbolic.svg</file>
    <file alias="pb-snap-symbolic.svg">icons/pb-snap-symbolic.svg</file>
    <file alias="pb-solo-symbolic.svg">icons/pb-solo-symbolic.svg</file>
    <file alias="pb-sound-symbolic.svg">icons/pb-sound-symbolic.svg</file>
    <file alias="pb-star-symbolic.svg">icons/pb-star-symbolic.svg</file>
    <file alias="pb-still-symbolic.svg">icons/pb-still-symbolic.svg</file>
    <file alias="pb-stop-symbolic.svg">icons/pb-stop-symbolic.svg</file>
    <file alias="pb-subtract-symbolic.svg">icons/pb-subtract-symbolic.svg</file>
    <file alias="pb-text-symbolic.svg">icons/pb-text-symbolic.svg</file>
    <file alias="pb-transform-symbolic.svg">icons/pb-transform-symbolic.svg</file>
    <file alias="pb-trash-symbolic.svg">icons/pb-trash-symbolic.svg</file>
    <file alias="pb-turn-symbolic.svg">icons/pb-turn-symbolic.svg</file>
    <file alias="pb-twirl-back-symbolic.svg">icons/pb-twirl-back-symbolic.svg</file>
    <file alias="pb-twirl-symbolic.svg">icons/pb-twirl-symbolic.svg</file>
    <file alias="pb-undo-symbolic.svg">icons/pb-undo-symbolic.svg</file>
    <file alias="pb-unite-symbolic.svg">icons/pb-unite-symbolic.svg</file>
    <file alias="pb-unlocked-symbolic.svg">icons/pb-unlocked-symbolic.svg</file>
    <file alias="pb-up-symbolic.svg">icons/pb-up-symbolic.svg</file>
    <file alias="pb-vector-symbolic.svg">icons/pb-vector-symbolic.svg</file>
    <file alias="pb-visible-symbolic.svg">icons/pb-visible-symbolic.svg</file>
    <file alias="pb-wand-symbolic.svg">icons/pb-wand-symbolic.svg</file>
    <file alias="pb-warp-symbolic.svg">icons/pb-warp-symbolic.svg</file>
    <file alias="pb-wheel-symbolic.svg">icons/pb-wheel-symbolic.svg</file>
    <file alias="pb-zoom-in-symbolic.svg">icons/pb-zoom-in-symbolic.svg</file>
    <file alias="pb-zoom-out-symbolic.svg">icons/pb-zoom-out-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/pegbar/Pegbar/icons/scalable/apps">
    <file alias="org.pegbar.Pegbar.svg">icons/app/org.pegbar.Pegbar.svg</file>
  </gresource>
</gresources>
