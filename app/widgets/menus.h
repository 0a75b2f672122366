/* Menus of commands. A menu is written as its actions with spaces between. "|" starts a section, "@name" is one
 * of the submenus in menus.c, "=name" is its items in place under its title, "*action" is an item of that
 * action for each easing, and "+action" for each filter. "!kind" makes a layer or mask of that kind, and
 * "%layer" or "%mask" is such an item for each filter. "$" is the recent files. A space within an action is
 * written "_". */
#pragma once

#include "doc/layer.h"

#include <gtk/gtk.h>

#define PB_CLIPBOARD_MENU "win.cut-from-timeline win.copy-from-timeline win.paste"
#define PB_PIXELS_MENU                                                                                                  \
  "win.select-all-pixels win.select-no-pixels win.invert-selection | win.ask::grow win.ask::shrink win.ask::feather | " \
  "win.fill-selection win.clear-pixels win.flip-across win.flip-down win.ask::layer | win.cut-pixels win.copy-pixels win.copy-visible"

#define PB_SHAPES_MENU                                                                                         \
  "win.select-all-shapes win.duplicate-shapes win.rename-shape win.delete-shapes | "                           \
  "win.shapes-to-front win.raise-shapes win.lower-shapes win.shapes-to-back | "                                \
  "win.group-shapes win.ungroup-shapes win.shapes-to-paths @align-text | win.import-svg win.convert-to-paint"

#define PB_DRAWING_MENU                                                                                          \
  "win.new-drawing win.duplicate-drawing win.clone-drawing win.make-unique win.delete-keys | " PB_CLIPBOARD_MENU \
  " | @drawing @hold @range @cycle @fade @label @split"
#define PB_HELD_KEY_MENU                                                                                       \
  "win.key-current-property win.delete-keys | " PB_CLIPBOARD_MENU " | @hold @range @cycle @fade @label"
#define PB_CURVE_MENU                                                                                          \
  "win.key-current-property win.edit-key win.delete-keys | " PB_CLIPBOARD_MENU                                 \
  " | @interpolation @handles @range @cycle @label | "                                                         \
  "win.ask::scale win.ask::simplify"
#define PB_BAR_MENU                                                                                            \
  "win.move-bar-here win.start-bar-here win.end-bar-here win.split-layer @nudge-bar | "                        \
  "win.ask::speed win.reverse-bar @after-bar | win.range-to-bar win.ask-relink win.delete-layer"
#define PB_REFERENCE_MENU PB_BAR_MENU " | win.ask::import win.export-reference"
#define PB_CLIP_BAR_MENU                                                                                       \
  "win.toggle-clip | win.move-bar-here win.start-bar-here win.end-bar-here win.split-layer @nudge-bar | "      \
  "win.ask::speed win.reverse-bar @after-bar | win.range-to-bar win.delete-layer"
#define PB_NODE_MENU                                                                                           \
  "win.delete-keys | " PB_CLIPBOARD_MENU                                                                       \
  " | @interpolation @range @cycle @label | win.ask::simplify win.ask::retime win.ask-trail | win.close-clip"
#define PB_RIG_VIEW_MENU                                                                                       \
  "win.rig-view::orbit win.rig-view::front win.rig-view::side win.rig-view::top win.rig-view::camera | win.frame-rig win.ask-trail"
#define PB_CLIPS_MENU                                                                                                          \
  "win.ask-clips win.ask-clip-options | win.toggle-clip win.ask::retime | win.place-clip win.append-clip win.use-only-clip | " \
  "@rig-view win.export-rig win.bake-scene | =follow | win.save-clips win.save-clips-as win.export-motion"
#define PB_LINK_MENU "win.ask-reference win.ask-reference-folder win.ask-still-reference win.ask-sound"
#define PB_EASING_MENU "*win.set-easing | win.ask::easing"
#define PB_CHANNEL_MENU "win.isolate-channels win.show-all-channels | win.timeline-fit"
#define PB_RULER_MENU                                                                                          \
  "win.ask::marker win.delete-marker | win.start-range-here win.end-range-here win.play-selection | "          \
  "win.duplicate-frame win.insert-frames(1) win.ask::insert win.remove-frame | @range @numbers win.shot-settings"
#define PB_PLAY_MODE_MENU "win.play-mode::loop win.play-mode::ping-pong win.play-mode::once"
#define PB_FILE_MENU                                                                                           \
  "win.new-shot win.open-shot @recent @import | win.save win.save-as win.export win.export-again @hand-off"
#define PB_WORK_MENU "@edit @pixels @drawings @timing @curves @layers @filters @shot @playback @tools @view"
#define PB_MAIN_MENU PB_FILE_MENU " | @media @clips " PB_WORK_MENU " | win.preferences @help win.close app.quit"
#define PB_WELCOME_MENU                                                                                        \
  "win.new-shot win.open-shot win.open-demo-shot | app.dark win.preferences win.show-shortcuts win.about | app.quit"
#define PB_CATALOGUE_MENU                                                                                      \
  "@tools @playback @file @selecting " PB_WORK_MENU                                                            \
  " @media @clips @help @more-edit @more-view @more-layers @more-drawings @more-clips"

/* An attribute of each item: its detailed action. */
#define PB_MENU_COMMAND "x-command"

/* layer may be NULL. */
const char *pb_menu_for_layer (AnimLayer *layer);

GMenu *pb_menu_new (const char *commands);

/* An item whose title is shown as it is, with no mnemonic. target may be floating or NULL. */
void pb_menu_append (GMenu *menu, const char *name, const char *action, GVariant *target);

/* For one that has a parent and shows once. It closes if the window is resized, and is freed when it has
 * closed. */
void pb_popover_point_at (GtkWidget *popover, double x, double y);

/* Shows a menu at a point of parent, and frees it afterwards. */
void pb_menu_pop_up (GtkWidget *parent, GMenu *menu, double x, double y);

/* commands must outlive the button. */
void pb_menu_button_set_menu (GtkMenuButton *button, const char *commands);

/* A button with an icon, which opens a menu above it. */
GtkWidget *pb_menu_button_new (const char *commands, const char *icon, const char *name);
