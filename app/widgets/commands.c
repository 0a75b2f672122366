#include "widgets/commands.h"

#include <glib/gi18n.h>

const PbCommand pb_commands[] = {
  { "win.new", N_ ("New…"), NULL, "<Control>n" },
  { "win.open", N_ ("Open…"), NULL, "<Control>o" },
  { "win.open-demo", N_ ("Open the Demo Shot") },
  { "win.recover-work", N_ ("Recover Unsaved Work…") },
  { "win.save", N_ ("Save"), NULL, "<Control>s" },
  { "win.save-as", N_ ("Save As…"), NULL, "<Control><Shift>s" },
  { "win.export", N_ ("Export…"), NULL, "<Control>e" },
  { "win.export-again", N_ ("Export Again"), NULL, "F12|<Control><Shift>e" },
  { "win.export-krita", N_ ("Export for Krita…") },
  { "win.export-oca", N_ ("Export as OCA…") },
  { "win.export-xdts", N_ ("Export as XDTS with Cels…") },
  { "win.export-openraster", N_ ("Export the Frame as OpenRaster…") },
  { "win.import-lip-sync", N_ ("Import Lip Sync…") },
  { "win.shot-settings", N_ ("Frame Rate and Background…") },
  { "win.cancel-job", N_ ("Cancel"), "close" },
  { "win.close", N_ ("Close"), NULL, "<Control>w" },
  { "app.quit", N_ ("Quit"), NULL, "<Control>q" },
  { "app.dark", N_ ("Dark Style") },
  { "win.undo", N_ ("Undo"), "undo", "<Control>z" },
  { "win.redo", N_ ("Redo"), "redo", "<Control><Shift>z|<Control>y" },
  { "win.cut", N_ ("Cut"), NULL, "<Control>x" },
  { "win.copy", N_ ("Copy"), NULL, "<Control>c" },
  { "win.paste", N_ ("Paste"), NULL, "<Control>v" },
  { "win.cut-from-timeline", N_ ("Cut"), NULL, "<Control>x" },
  { "win.copy-from-timeline", N_ ("Copy"), NULL, "<Control>c" },
  { "win.cut-pixels", N_ ("Cut the Pixels") },
  { "win.copy-pixels", N_ ("Copy the Pixels") },
  { "win.copy-visible", N_ ("Copy All That Is Visible"), NULL, "<Control><Shift>c" },
  { "win.delete", N_ ("Delete"), NULL, "Delete|BackSpace" },
  { "win.paste-clones", N_ ("Paste as Clones"), NULL, "<Control><Shift>v" },

  { "win.tool::brush", N_ ("Brush"), "brush", "b" },
  { "win.tool::eraser", N_ ("Eraser"), "eraser", "e" },
  { "win.tool::move", N_ ("Move"), "move", "m" },
  { "win.tool::fill", N_ ("Fill"), "fill", "f" },
  { "win.tool::gradient", N_ ("Gradient"), "gradient", "<Shift>f" },
  { "win.tool::shape", N_ ("Line, Rectangle or Ellipse"), "shape", "v" },
  { "win.tool::pick", N_ ("Pick a Colour"), "pick", "i" },
  { "win.tool::select", N_ ("Select"), "select", "s" },
  { "win.tool::transform", N_ ("Transform"), "transform", "t" },
  { "win.fill-mode::regions", N_ ("Fill by Clicking or Dragging"), "fill" },
  { "win.fill-mode::lasso", N_ ("Fill All Inside a Lasso"), "lasso" },
  { "win.fill-mode::colour", N_ ("Replace a Colour"), "recolour" },
  { "win.gradient-radial", N_ ("Radial") },
  { "win.gradient-to-other", N_ ("To the other colour") },
  { "win.shape-kind::line", N_ ("Line"), "line" },
  { "win.shape-kind::rectangle", N_ ("Rectangle"), "rectangle" },
  { "win.shape-kind::ellipse", N_ ("Ellipse"), "ellipse" },
  { "win.shape-filled", N_ ("Filled") },
  { "win.smooth-edges", N_ ("Smooth") },
  { "win.pick-from-layer", N_ ("From this layer only") },
  { "win.select-kind::rectangle", N_ ("Select a Rectangle"), "rectangle" },
  { "win.select-kind::ellipse", N_ ("Select an Ellipse"), "ellipse" },
  { "win.select-kind::lasso", N_ ("Lasso"), "lasso" },
  { "win.select-kind::wand", N_ ("Wand"), "wand" },
  { "win.select-mode::replace", N_ ("New Selection"), "replace" },
  { "win.select-mode::add", N_ ("Add to the Selection"), "unite" },
  { "win.select-mode::subtract", N_ ("Subtract from the Selection"), "subtract" },
  { "win.select-mode::intersect", N_ ("Intersect with the Selection"), "intersect" },
  { "win.select-all-pixels", N_ ("Select the Whole Canvas"), NULL, "<Alt>a" },
  { "win.select-no-pixels", N_ ("Deselect"), NULL, "<Alt>d" },
  { "win.invert-selection", N_ ("Invert the Selection"), NULL, "<Control>i" },
  { "win.ask::grow", N_ ("Grow…") },
  { "win.ask::shrink", N_ ("Shrink…") },
  { "win.ask::feather", N_ ("Feather…") },
  { "win.fill-selection", N_ ("Fill with the Colour"), NULL, "<Alt>BackSpace" },
  { "win.clear-pixels", N_ ("Clear"), NULL, "<Alt>Delete|<Alt>x" },
  { "win.flip-across", N_ ("Flip Across"), NULL, "<Shift>h" },
  { "win.flip-down", N_ ("Flip Upside Down") },
  { "win.ask::layer", N_ ("Move to Another Layer…"), NULL, "<Control><Shift>j" },
  { "win.apply-transform", N_ ("Apply (Enter)"), "done" },
  { "win.cancel-transform", N_ ("Cancel (Escape)"), "close" },
  { "win.mask-mode::deform", N_ ("Drag the Mask’s Handles") },
  { "win.mask-mode::place", N_ ("Place the Mask’s Points or Pivot Without Deforming") },
  { "win.mask-mode::add", N_ ("Click to Add or Remove a Point of the Mask") },
  { "win.liquify-mode::push", N_ ("Liquify by Pushing"), "push" },
  { "win.liquify-mode::grow", N_ ("Liquify by Growing"), "grow" },
  { "win.liquify-mode::shrink", N_ ("Liquify by Shrinking"), "shrink" },
  { "win.liquify-mode::twirl", N_ ("Liquify by Twirling Clockwise"), "twirl" },
  { "win.liquify-mode::twirl-back", N_ ("Liquify by Twirling Anticlockwise"), "twirl-back" },
  { "win.liquify-mode::restore", N_ ("Restore What Was Liquified"), "eraser" },
  { "win.key-mask", N_ ("Key the Transform Mask") },
  { "win.reset-mask", N_ ("Reset the Transform Mask") },
  { "win.bake-masks", N_ ("Bake Masks for This Frame or the Selection") },
  { "win.bake-masks-in-range", N_ ("Bake Masks for the Playback Range") },
  { "win.unbake-masks", N_ ("Unbake Masks for This Frame or the Selection") },
  { "win.choose-brush", N_ ("Choose a Brush…"), NULL, "<Shift>b" },
  { "win.paint-behind", N_ ("Paint Behind"), "behind", "<Alt>b" },
  { "win.toggle-alpha-lock", N_ ("Lock Alpha"), "alpha-lock", "<Shift>a" },
  { "win.save-brush", N_ ("Save the Brush As…"), "add" },
  { "win.load-brushes", N_ ("Load a MyPaint Brush…"), "import" },
  { "win.preferences", N_ ("Preferences"), NULL, "<Control>comma" },
  { "win.add-to-palette", N_ ("Add the Colour to the Palette"), "add" },
  { "win.import-palette", N_ ("Import a Palette…"), "import" },
  { "win.smaller-brush", N_ ("Smaller Brush"), NULL, "bracketleft" },
  { "win.larger-brush", N_ ("Larger Brush"), NULL, "bracketright" },
  { "win.swap-colours", N_ ("Swap Colours"), NULL, "x" },

  { "win.tool::vector", N_ ("Vector Shapes"), "vector", "w" },
  { "win.import-svg", N_ ("Import SVG…") },
  { "win.convert-to-paint", N_ ("Convert to Paint") },
  { "win.vector-mode::select", N_ ("Select Shapes"), "arrow" },
  { "win.vector-mode::points", N_ ("Edit Points"), "points" },
  { "win.vector-mode::pen", N_ ("Draw a Path"), "pen" },
  { "win.vector-mode::rectangle", N_ ("Draw a Rectangle"), "rectangle" },
  { "win.vector-mode::ellipse", N_ ("Draw an Ellipse"), "ellipse" },
  { "win.vector-mode::text", N_ ("Write Text"), "text" },
  { "win.select-all-shapes", N_ ("Select All Shapes") },
  { "win.duplicate-shapes", N_ ("Duplicate Shapes"), NULL, "<Shift>w" },
  { "win.rename-shape", N_ ("Rename the Shape…") },
  { "win.delete-shapes", N_ ("Delete Shapes") },
  { "win.group-shapes", N_ ("Group Shapes"), NULL, "j" },
  { "win.ungroup-shapes", N_ ("Ungroup Shapes"), NULL, "<Shift>j" },
  { "win.shapes-to-paths", N_ ("Turn into Paths") },
  { "win.shapes-to-front", N_ ("Bring to the Front") },
  { "win.raise-shapes", N_ ("Bring Forward"), NULL, "<Control>bracketright" },
  { "win.lower-shapes", N_ ("Send Backward"), NULL, "<Control>bracketleft" },
  { "win.shapes-to-back", N_ ("Send to the Back") },
  { "win.shape-fill::none", N_ ("No Fill") },
  { "win.shape-fill::colour", N_ ("Flat Fill") },
  { "win.shape-fill::linear", N_ ("Linear Gradient Fill") },
  { "win.shape-fill::radial", N_ ("Radial Gradient Fill") },
  { "win.shape-stroke::none", N_ ("No Stroke") },
  { "win.shape-stroke::colour", N_ ("Flat Stroke") },
  { "win.shape-stroke::linear", N_ ("Linear Gradient Stroke") },
  { "win.shape-stroke::radial", N_ ("Radial Gradient Stroke") },
  { "win.shape-dashes::solid", N_ ("Solid") },
  { "win.shape-dashes::dashed", N_ ("Dashed") },
  { "win.shape-dashes::dotted", N_ ("Dotted") },
  { "win.shape-caps::butt", N_ ("Butt Caps") },
  { "win.shape-caps::round", N_ ("Round Caps") },
  { "win.shape-caps::square", N_ ("Square Caps") },
  { "win.shape-joins::miter", N_ ("Mitre Joins") },
  { "win.shape-joins::round", N_ ("Round Joins") },
  { "win.shape-joins::bevel", N_ ("Bevel Joins") },
  { "win.text-align::left", N_ ("Left") },
  { "win.text-align::centre", N_ ("Centre") },
  { "win.text-align::right", N_ ("Right") },

  { "win.zoom-fit", N_ ("Fit the Picture"), "fit", "<Control>0" },
  { "win.zoom-actual", N_ ("Zoom to 100%"), NULL, "<Control>1" },
  { "win.zoom-in", N_ ("Zoom In"), NULL, "<Control>plus|<Control>equal|plus|equal|KP_Add" },
  { "win.zoom-out", N_ ("Zoom Out"), NULL, "<Control>minus|minus|KP_Subtract" },
  { "win.turn-view(-15.0)", N_ ("Turn the View Left"), NULL, "4" },
  { "win.turn-view(15.0)", N_ ("Turn the View Right"), NULL, "6" },
  { "win.reset-turn", N_ ("Set the View Upright"), NULL, "5" },
  { "win.ask-file-layer", N_ ("File Layer…") },
  { "win.ask-link-file", N_ ("Link a File from This Frame…") },
  { "win.ask-relink", N_ ("Relink This File…") },
  { "win.ask-relink-missing", N_ ("Relink Missing Files…") },
  { "win.reload-files", N_ ("Reload Changed Files") },
  { "win.collect-files", N_ ("Collect Files") },
  { "win.ask-clips", N_ ("Import Clips…") },
  { "win.ask-clip-options", N_ ("Reading Options…") },
  { "win.toggle-clip", N_ ("Open or Close the Clip"), NULL, "<Shift>c" },
  { "win.close-clip", N_ ("Back to the Shot") },
  { "win.ask::retime", N_ ("Retime Clip…") },
  { "win.place-clip", N_ ("Place at the Playhead") },
  { "win.append-clip", N_ ("Append") },
  { "win.use-only-clip", N_ ("Use Alone") },
  { "win.rig-view::orbit", N_ ("Three-Quarter") },
  { "win.rig-view::front", N_ ("Front") },
  { "win.rig-view::side", N_ ("Side") },
  { "win.rig-view::top", N_ ("Top") },
  { "win.rig-view::camera", N_ ("The Clip’s Camera") },
  { "win.frame-rig", N_ ("Fit in the Picture") },
  { "win.ask-trail", N_ ("Motion Trail…") },
  { "win.export-rig", N_ ("Show the Rig in Exports") },
  { "win.ask-follow", N_ ("Follow a Node…") },
  { "win.bake-drivers", N_ ("Bake to Keys") },
  { "win.remove-drivers", N_ ("Unlink from the Rig") },
  { "win.bake-scene", N_ ("Bake the Scene to Keys") },
  { "win.save-clips", N_ ("Save Clips Back"), NULL, "<Control><Alt>s" },
  { "win.save-clips-as", N_ ("Save Clips As…") },
  { "win.export-motion", N_ ("Export the Layer’s Motion…") },
  { "win.ask-reference", N_ ("Link a Video or a Sequence…"), NULL, "<Control>r" },
  { "win.ask-reference-folder", N_ ("Link a Folder of Pictures…") },
  { "win.ask-still-reference", N_ ("Link One Picture…") },
  { "win.ask-sound", N_ ("Link a Sound…"), NULL, "<Control><Shift>r" },
  { "win.move-bar-here", N_ ("Move to Start Here") },
  { "win.start-bar-here", N_ ("Trim Start to Here"), NULL, "<Alt>i" },
  { "win.end-bar-here", N_ ("Trim End to Here"), NULL, "<Alt>o" },
  { "win.move-bar(-1.0)", N_ ("Move a Frame Earlier"), NULL, "<Alt>Left" },
  { "win.move-bar(1.0)", N_ ("Move a Frame Later"), NULL, "<Alt>Right" },
  { "win.slip-bar(-1.0)", N_ ("Slip a Frame Earlier"), NULL, "<Control><Shift>Left" },
  { "win.slip-bar(1.0)", N_ ("Slip a Frame Later"), NULL, "<Control><Shift>Right" },
  { "win.ask::speed", N_ ("Speed…") },
  { "win.reverse-bar", N_ ("Reverse") },
  { "win.after-bar::nothing", N_ ("Nothing") },
  { "win.after-bar::hold", N_ ("Hold") },
  { "win.after-bar::loop", N_ ("Loop") },
  { "win.after-bar::ping-pong", N_ ("Ping-Pong") },
  { "win.range-to-bar", N_ ("Fit the Range to the Bar") },
  { "win.ask::import", N_ ("Import as Drawings…") },
  { "win.export-reference", N_ ("Show in Exports") },
  { "win.look-through", N_ ("Look Through the Camera"), NULL, "<Alt>c" },
  { "win.key-camera", N_ ("Key the Camera"), NULL, "<Alt>k" },
  { "win.mirror-view", N_ ("Mirror the View"), "flip-across", "h" },
  { "win.show-grid", N_ ("Grid"), NULL, "<Control>apostrophe" },
  { "win.show-safe-areas", N_ ("Safe Areas"), NULL, "<Control>semicolon" },
  { "win.show-pixel-grid", N_ ("Pixel Grid When Zoomed In") },
  { "win.show-checker", N_ ("Transparency Checker") },
  { "win.guide-settings", N_ ("Grid Spacing…") },
  { "win.canvas-only", N_ ("Canvas Only"), NULL, "F11" },
  { "win.hide-dockers", N_ ("Hide the Dockers"), NULL, "Tab" },
  { "win.move-focus", N_ ("Focus the Canvas or the Dockers"), NULL, "F6" },
  { "win.tab::timeline", N_ ("Timeline") },
  { "win.tab::curves", N_ ("Curves") },
  { "win.switch-tab", N_ ("Switch Between Timeline and Curves"), NULL, "F9" },
  { "win.timeline-zoom-in", N_ ("Zoom In on Time"), "zoom-in", "<Alt>plus|<Alt>equal|<Alt>KP_Add" },
  { "win.timeline-zoom-out", N_ ("Zoom Out of Time"), "zoom-out", "<Alt>minus|<Alt>KP_Subtract" },
  { "win.timeline-fit", N_ ("Fit the Keys"), "fit", "<Alt>0" },
  { "win.timeline-menu", N_ ("Timeline Menu"), NULL, "Menu|<Shift>F10" },
  { "win.show-drawings", N_ ("Drawing List"), "list", "F8" },

  { "win.play", N_ ("Play or Stop"), "play", "Return|KP_Enter|p" },
  { "win.play-selection", N_ ("Play the Selection"), NULL, "<Shift>Return|<Shift>KP_Enter" },
  { "win.layer-muted", N_ ("Mute the Layer") },
  { "win.mute-all", N_ ("Mute All Sound"), "audible" },
  { "win.scrub-sound", N_ ("Sound While Scrubbing and Stepping") },
  { "win.play-mode::loop", N_ ("Play in a Loop") },
  { "win.play-mode::ping-pong", N_ ("Play Back and Forth") },
  { "win.play-mode::once", N_ ("Play Once") },
  { "win.first-frame", N_ ("Start of the Range"), "first", "Home" },
  { "win.last-frame", N_ ("End of the Range"), "last", "End" },
  { "win.previous-frame", N_ ("Previous Frame"), "previous", "Left" },
  { "win.next-frame", N_ ("Next Frame"), "next", "Right" },
  { "win.previous-drawing", N_ ("Previous Drawing"), "previous-drawing", "comma" },
  { "win.next-drawing", N_ ("Next Drawing"), "next-drawing", "period" },
  { "win.previous-marker", N_ ("Previous Marker"), NULL, "Page_Up" },
  { "win.next-marker", N_ ("Next Marker"), NULL, "Page_Down" },
  { "win.ask::marker", N_ ("Add or Rename Marker…"), NULL, "<Shift>m" },
  { "win.delete-marker", N_ ("Delete Marker"), NULL, "<Alt>m" },
  { "win.set-first-number(0)", N_ ("Start at 0") },
  { "win.set-first-number(1)", N_ ("Start at 1") },
  { "win.set-first-number(1001)", N_ ("Start at 1001") },
  { "win.start-range-here", N_ ("Start the Range Here"), NULL, "<Alt>bracketleft" },
  { "win.end-range-here", N_ ("End the Range Here"), NULL, "<Alt>bracketright" },
  { "win.onion-skins", N_ ("Onion Skins"), "onion", "o" },
  { "win.onion-on-top", N_ ("Onion Skins on Top"), "on-top" },
  { "win.onion-wraps", N_ ("Onion Skins Wrap Round the Range"), "loop" },
  { "win.reset-pegs", N_ ("Put Skins Back on Their Pegs"), "pegs", "<Alt>g" },
  { "win.auto-key", N_ ("Auto-Key"), "auto-key", "a" },
  { "win.new-keys-copy", N_ ("Auto-Key Copies the Drawing") },

  { "win.new-drawing", N_ ("New Blank Drawing"), "new-drawing", "n" },
  { "win.duplicate-drawing", N_ ("Duplicate Drawing"), "duplicate", "d" },
  { "win.clone-drawing", N_ ("Clone Drawing"), NULL, "<Shift>d" },
  { "win.make-unique", N_ ("Make Unique"), NULL, "u" },
  { "win.duplicate-frame", N_ ("Duplicate the Frame on All Layers"), NULL, "<Control><Shift>d" },
  { "win.match-keys(uint32 0)", N_ ("Match the Line Layer’s Keys"), NULL, "<Shift>k" },
  { "win.type-name", N_ ("Type Names on Frames"), NULL, "slash" },
  { "win.expose-drawing(uint32 0)", N_ ("Expose on This Frame") },
  { "win.rename-drawing(uint32 0)", N_ ("Rename Drawing…"), NULL, "<Shift>F2" },
  { "win.pin-drawing(uint32 0)", N_ ("Pin or Unpin as an Onion Skin"), NULL, "<Shift>p" },
  { "win.delete-drawing(uint32 0)", N_ ("Delete from the Drawing List") },
  { "win.extract-frame", N_ ("Extract to a Layer of Its Own"), NULL, "<Shift>e" },
  { "win.split-layer", N_ ("Split the Layer at the Playhead"), NULL, "<Shift>x" },
  { "win.delete-keys", N_ ("Delete Keys"), "trash", "Delete|BackSpace" },
  { "win.longer-hold", N_ ("Longer Hold"), "longer", "apostrophe" },
  { "win.shorter-hold", N_ ("Shorter Hold"), "shorter", "semicolon" },
  { "win.move-keys(-1)", N_ ("Move Keys Earlier"), NULL, "<Control>Left" },
  { "win.move-keys(1)", N_ ("Move Keys Later"), NULL, "<Control>Right" },
  { "win.move-keys-across((0,-1))", N_ ("Move Keys to the Layer Above"), NULL, "<Control><Shift>Up" },
  { "win.move-keys-across((0,1))", N_ ("Move Keys to the Layer Below"), NULL, "<Control><Shift>Down" },
  { "win.set-hold(1)", N_ ("Put on Ones"), NULL, "<Alt>1" },
  { "win.set-hold(2)", N_ ("Put on Twos"), NULL, "<Alt>2" },
  { "win.set-hold(3)", N_ ("Put on Threes"), NULL, "<Alt>3" },
  { "win.set-hold(4)", N_ ("Put on Fours"), NULL, "<Alt>4" },
  { "win.ask::hold", N_ ("Put on…"), NULL, "<Alt>5" },
  { "win.repeat-keys(1)", N_ ("Repeat"), NULL, "r" },
  { "win.ask::repeat", N_ ("Repeat Several Times…") },
  { "win.duplicate-keys", N_ ("Repeat as Copies"), NULL, "<Control>d" },
  { "win.reverse-keys", N_ ("Reverse"), NULL, "<Shift>r" },
  { "win.insert-time", N_ ("Insert Time"), NULL, "Insert|<Shift>i" },
  { "win.remove-time", N_ ("Remove Time"), NULL, "<Shift>Delete|<Shift>BackSpace" },
  { "win.insert-frames(1)", N_ ("Insert a Frame in the Shot"), NULL, "<Control>Insert|<Control><Shift>i" },
  { "win.ask::insert", N_ ("Insert Frames in the Shot…") },
  { "win.remove-frame", N_ ("Remove a Frame from the Shot"), NULL, "<Control>Delete|<Control>BackSpace" },
  { "win.set-cycle::loop", N_ ("Loop"), NULL, "l" },
  { "win.set-cycle::ping-pong", N_ ("Ping-Pong"), NULL, "<Shift>l" },
  { "win.set-cycle::none", N_ ("No Cycle"), NULL, "<Alt>l" },
  { "win.unroll-cycle", N_ ("Turn the Repeats into Keys") },
  { "win.label-keys(0)", N_ ("No Label") },
  { "win.label-keys(1)", N_ ("Blue") },
  { "win.label-keys(2)", N_ ("Green") },
  { "win.label-keys(3)", N_ ("Yellow") },
  { "win.label-keys(4)", N_ ("Orange") },
  { "win.label-keys(5)", N_ ("Brown") },
  { "win.label-keys(6)", N_ ("Red") },
  { "win.label-keys(7)", N_ ("Purple") },
  { "win.label-keys(8)", N_ ("Grey") },
  { "win.select-all", N_ ("Select All"), NULL, "<Control>a" },
  { "win.select-all-keys", N_ ("Select All Keys of the Row") },
  { "win.select-every-row", N_ ("Select All Keys of Every Row"), NULL, "<Control><Shift>a" },
  { "win.extend-selection((-1,0))", N_ ("Select Further Back"), NULL, "<Shift>Left" },
  { "win.extend-selection((1,0))", N_ ("Select Further On"), NULL, "<Shift>Right" },
  { "win.extend-selection((0,-1))", N_ ("Select the Row Above Too"), NULL, "<Shift>Up" },
  { "win.extend-selection((0,1))", N_ ("Select the Row Below Too"), NULL, "<Shift>Down" },
  { "win.cancel", N_ ("Stop, or Select No Keys"), NULL, "Escape" },
  { "win.key-current-property", N_ ("Key the Current Property"), NULL, "k" },
  { "win.set-easing::default", N_ ("As the Layer Says") },
  { "win.set-easing::hold", N_ ("Hold"), "hold" },
  { "win.set-easing::linear", N_ ("Linear"), "linear" },
  { "win.set-easing::bezier", N_ ("Bezier"), "bezier" },
  { "win.set-easing::in", N_ ("Start Slowly") },
  { "win.set-easing::out", N_ ("End Slowly") },
  { "win.set-easing::in-out", N_ ("Start and End Slowly") },
  { "win.ask::easing", N_ ("Custom Curve…") },
  { "win.set-layer-fade::hold", N_ ("Hold") },
  { "win.set-layer-fade::linear", N_ ("Linear") },
  { "win.set-layer-fade::in", N_ ("Start Slowly") },
  { "win.set-layer-fade::out", N_ ("End Slowly") },
  { "win.set-layer-fade::in-out", N_ ("Start and End Slowly") },
  { "win.ask::layer-fade", N_ ("Custom Curve…") },
  { "win.set-handles::automatic", N_ ("Automatic Handles"), "automatic" },
  { "win.set-handles::aligned", N_ ("Aligned Handles"), "aligned" },
  { "win.set-handles::broken", N_ ("Broken Handles"), "broken" },
  { "win.ask::in-handle", N_ ("Set the Handle Before…") },
  { "win.ask::out-handle", N_ ("Set the Handle After…") },
  { "win.edit-key", N_ ("Type the Key’s Value"), NULL, "<Control>Return" },
  { "win.ask::scale", N_ ("Scale Keys…"), "scale" },
  { "win.ask::simplify", N_ ("Simplify…"), "simplify" },
  { "win.snap-to-frames", N_ ("Snap to Frames"), "snap" },
  { "win.isolate-channels", N_ ("Show Only the Selected Curves") },
  { "win.show-all-channels", N_ ("Show All Curves") },

  { "win.new-layer", N_ ("New Animated Layer"), "add", "<Control><Shift>n" },
  { "win.new-still-layer", N_ ("New Still Layer"), "still" },
  { "win.new-group", N_ ("New Group"), "group" },
  { "win.duplicate-layer", N_ ("Duplicate Layer"), NULL, "<Control>j" },
  { "win.group-layers", N_ ("Put in a Group"), NULL, "<Control>g" },
  { "win.ungroup-layer", N_ ("Ungroup"), NULL, "<Control><Shift>g" },
  { "win.merge-down", N_ ("Merge Down"), NULL, "<Control>m" },
  { "win.flatten-layer", N_ ("Flatten the Layer or Group") },
  { "win.flatten-shot", N_ ("Flatten the Shot"), NULL, "<Control><Shift>m" },
  { "win.ask-canvas-size", N_ ("Canvas Size…") },
  { "win.ask-scale", N_ ("Scale the Shot…") },
  { "win.crop-to-selection", N_ ("Crop to the Selection") },
  { "win.repeat-filter", N_ ("Repeat the Last Filter"), NULL, "<Control>f" },
  { "win.rename-layer", N_ ("Rename Layer…"), NULL, "F2" },
  { "win.delete-layer", N_ ("Delete Layer"), "trash" },
  { "win.raise-layer", N_ ("Raise Layer"), "up", "<Control>Up" },
  { "win.lower-layer", N_ ("Lower Layer"), "down", "<Control>Down" },
  { "win.layer-above", N_ ("Layer Above"), NULL, "Up" },
  { "win.layer-below", N_ ("Layer Below"), NULL, "Down" },
  { "win.row-above", N_ ("Row Above"), NULL, "<Alt>Up" },
  { "win.row-below", N_ ("Row Below"), NULL, "<Alt>Down" },
  { "win.add-to-timeline", N_ ("Add to Timeline"), NULL, "<Shift>t" },
  { "win.remove-from-timeline", N_ ("Remove from Timeline"), NULL, "<Alt>t" },
  { "win.layer-visible", N_ ("Visible"), NULL, "<Shift>v" },
  { "win.layer-locked", N_ ("Locked") },
  { "win.layer-solo", N_ ("Solo"), NULL, "<Shift>s" },
  { "win.layer-onion-skins", N_ ("Onion Skins of This Layer"), NULL, "<Shift>o" },
  { "win.end-solo", N_ ("End Solo") },
  { NULL },
};

const PbCommand *
pb_commands_find (const char *action)
{
  for (const PbCommand *command = pb_commands; command->action; command++)
    if (g_str_equal (command->action, action))
      return command;
  return NULL;
}

char *
pb_command_dup_shortcut (const PbCommand *command)
{
  return command->shortcut ? g_strndup (command->shortcut, strcspn (command->shortcut, "|")) : NULL;
}

void
pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title)
{
  g_autofree char *shortcut = pb_command_dup_shortcut (pb_commands_find (action));
  GdkModifierType modifiers = 0;
  guint key = 0;
  g_autofree char *keys = shortcut && gtk_accelerator_parse (shortcut, &key, &modifiers)
                              ? gtk_accelerator_get_label (key, modifiers)
                              : NULL;
  g_autofree char *tooltip = keys ? g_strdup_printf ("%s (%s)", title, keys) : g_strdup (title);

  gtk_widget_set_tooltip_text (button, tooltip);
}

void
pb_icon_button_set_icon (GtkWidget *button, const char *icon)
{
  g_autofree char *name = g_strdup_printf ("pb-%s-symbolic", icon);

  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (button)), name) != 0)
    gtk_button_set_icon_name (GTK_BUTTON (button), name);
}

static void
decorate_button (GtkWidget *button)
{
  const char *name = gtk_actionable_get_action_name (GTK_ACTIONABLE (button));
  g_autofree char *action = name ? g_action_print_detailed_name (
                                name, gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)))
                                 : NULL;
  const PbCommand *command = action ? pb_commands_find (action) : NULL;

  if (!command)
    return;
  pb_commands_set_tooltip (button, action, _ (command->title));
  if (!gtk_button_get_child (GTK_BUTTON (button)))
    pb_icon_button_set_icon (button, command->icon);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (command->title),
                                  -1);
}

void
pb_commands_decorate (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget))
    decorate_button (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    pb_commands_decorate (child);
}

GtkWidget *
pb_command_button_new (GType type, const char *action)
{
  const PbCommand *command = pb_commands_find (action);
  GtkWidget *button = g_object_new (type, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  if (!command->icon)
    gtk_button_set_label (GTK_BUTTON (button), _ (command->title));
  decorate_button (button);
  return button;
}

GtkWidget *
pb_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", name, "focus-on-click", FALSE, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  pb_icon_button_set_icon (button, icon);
  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return button;
}

gboolean
pb_command_works_while_typing (const PbCommand *command)
{
  static const char *const actions[] = { "win.new",     "win.open",   "win.save",
                                         "win.save-as", "win.export", "win.export-again",
                                         "win.close",   "app.quit",   "win.move-focus",
                                         NULL };

  return g_strv_contains (actions, command->action);
}

void
pb_commands_add_shortcuts (GtkWidget *widget, gboolean only_while_typing, GtkShortcutFunc run)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (const PbCommand *command = pb_commands; command->action; command++)
    if (command->shortcut && (!only_while_typing || pb_command_works_while_typing (command)))
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (shortcuts),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (command->shortcut),
                            gtk_callback_action_new (run, (gpointer) command, NULL)));
  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, shortcuts);
}
