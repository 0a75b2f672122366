#include "widgets/menus.h"

#include "doc/filter-kinds.h"
#include "editor/recent-files.h"
#include "widgets/buttons.h"
#include "widgets/commands.h"
#include "widgets/focus.h"
#include "widgets/shortcuts.h"

#include <glib/gi18n.h>
#include <math.h>

#define LAYER_MENU(timeline)                                                                                   \
  "win.new-layer win.new-still-layer win.new-group @new-layer @new-mask @masks | " timeline                    \
  " win.rename-layer win.raise-layer win.lower-layer | "                                                       \
  "win.layer-visible win.layer-locked win.layer-solo win.layer-onion-skins | win.duplicate-layer @combine @follow @layer-fade | win.delete-layer"

static const struct
{
  const char *name, *title, *commands;
} submenus[] = {
  { "drawing", N_ ("Drawing"),
    "win.type-name win.rename-drawing(uint32_0) win.pin-drawing(uint32_0) win.delete-drawing(uint32_0) | win.paste-clones "
    "win.duplicate-frame win.match-keys(uint32_0) win.import-lip-sync | win.show-drawings" },
  { "hold", N_ ("Hold"),
    "win.longer-hold win.shorter-hold | win.set-hold(1) win.set-hold(2) win.set-hold(3) win.set-hold(4) win.ask::hold" },
  { "range", N_ ("Selection"),
    "win.repeat-keys(1) win.ask::repeat win.duplicate-keys win.reverse-keys | win.insert-time win.remove-time | "
    "win.move-keys(-1) win.move-keys(1) win.move-keys-across((0,-1)) win.move-keys-across((0,1)) | "
    "win.play-selection win.select-all-keys win.select-every-row" },
  { "cycle", N_ ("Cycle"),
    "win.set-cycle::loop win.set-cycle::ping-pong win.set-cycle::none | win.unroll-cycle" },
  { "fade", N_ ("Fade to the Next"),
    "win.set-easing::default win.set-easing::hold win.set-easing::linear | win.set-easing::in win.set-easing::out "
    "win.set-easing::in-out | win.ask::easing" },
  { "layer-fade", N_ ("Default Fade"),
    "win.set-layer-fade::hold win.set-layer-fade::linear | win.set-layer-fade::in win.set-layer-fade::out "
    "win.set-layer-fade::in-out | win.ask::layer-fade" },
  { "label", N_ ("Colour Label"),
    "win.label-keys(0) | win.label-keys(1) win.label-keys(2) win.label-keys(3) win.label-keys(4) win.label-keys(5) "
    "win.label-keys(6) win.label-keys(7) win.label-keys(8)" },
  { "new-layer", N_ ("New Other Layer"),
    "!vector !fill !clone win.ask-file-layer @link @new-filter-layer !camera" },
  { "link", N_ ("Reference or Sound"), PB_LINK_MENU },
  { "media", N_ ("References and Sounds"),
    PB_LINK_MENU " | @bar | win.ask-relink-missing win.reload-files win.collect-files" },
  { "clips", N_ ("Clips and Rigs"), PB_CLIPS_MENU },
  { "rig-view", N_ ("Rig View"), PB_RIG_VIEW_MENU },
  { "follow", N_ ("Follow a Rig"), "win.ask-follow win.bake-drivers win.remove-drivers" },
  { "bar", N_ ("This Bar"), PB_REFERENCE_MENU },
  { "nudge-bar", N_ ("Nudge"), "win.move-bar(-1.0) win.move-bar(1.0) | win.slip-bar(-1.0) win.slip-bar(1.0)" },
  { "after-bar", N_ ("After the End"),
    "win.after-bar::nothing win.after-bar::hold win.after-bar::loop win.after-bar::ping-pong" },
  { "new-mask", N_ ("New Mask"), "!transparency-mask @new-filter-mask @new-transform-mask" },
  { "new-transform-mask", N_ ("Transform Mask"), "!free-transform !perspective !warp !cage !mesh !liquify" },
  { "masks", N_ ("Key and Bake Masks"),
    "win.key-mask win.reset-mask | win.bake-masks win.bake-masks-in-range win.unbake-masks" },
  { "new-filter-layer", N_ ("Filter Layer"), "%layer" },
  { "new-filter-mask", N_ ("Filter Mask"), "%mask" },
  { "split", N_ ("To a New Layer"), "win.extract-frame win.split-layer" },
  { "combine", N_ ("Group, Merge and Split"),
    "win.group-layers win.ungroup-layer | win.merge-down win.flatten-layer win.flatten-shot win.convert-to-paint | win.split-layer" },
  { "hand-off", N_ ("Export for Other Programs"),
    "win.export-krita win.export-oca win.export-xdts win.export-openraster" },
  { "shot", N_ ("Shot and Camera"),
    "win.shot-settings | !camera win.key-camera win.look-through | win.ask-canvas-size win.ask-scale win.crop-to-selection" },
  { "filters", N_ ("Filters"), "win.repeat-filter | +win.ask-filter" },
  { "guides", N_ ("Guides"),
    "win.show-grid win.guide-settings | win.show-safe-areas win.show-pixel-grid win.show-checker" },
  { "interpolation", N_ ("Interpolation"),
    "win.set-easing::hold win.set-easing::linear win.set-easing::bezier | " PB_EASING_MENU },
  { "handles", N_ ("Handles"),
    "win.set-handles::automatic win.set-handles::aligned win.set-handles::broken | win.ask::in-handle win.ask::out-handle" },
  { "numbers", N_ ("Frame Numbers"),
    "win.set-first-number(0) win.set-first-number(1) win.set-first-number(1001)" },
  { "edit", N_ ("Edit"),
    "win.undo win.redo | win.cut win.copy win.paste win.delete | @range @label | win.auto-key win.new-keys-copy" },
  { "pixels", N_ ("Pixels"), PB_PIXELS_MENU },
  { "align-text", N_ ("Align the Text"), "win.text-align::left win.text-align::centre win.text-align::right" },
  { "shapes", N_ ("Shapes"), PB_SHAPES_MENU },
  { "drawings", N_ ("Drawings"),
    "win.new-drawing win.duplicate-drawing win.clone-drawing win.make-unique | @drawing @shapes @fade @split" },
  { "timing", N_ ("Timing"),
    "@hold @cycle | win.insert-frames(1) win.ask::insert win.remove-frame | win.ask::marker win.delete-marker | "
    "win.start-range-here win.end-range-here @numbers" },
  { "curves", N_ ("Curves"),
    "win.switch-tab | win.key-current-property win.key-camera win.edit-key @interpolation @handles | win.ask::scale win.ask::simplify win.snap-to-frames | "
    "win.isolate-channels win.show-all-channels" },
  { "layers", N_ ("Layers"), LAYER_MENU ("win.add-to-timeline win.remove-from-timeline") },
  { "playback", N_ ("Playback"),
    "win.play win.play-selection | " PB_PLAY_MODE_MENU
    " | win.layer-muted win.mute-all win.scrub-sound | win.previous-frame win.next-frame win.previous-drawing win.next-drawing "
    "win.start-of-drawing win.previous-marker win.next-marker win.first-frame win.last-frame | win.row-above win.row-below" },
  { "tools", N_ ("Tools"),
    "win.tool::brush win.tool::eraser win.tool::fill win.tool::gradient win.tool::shape win.tool::pick win.tool::select "
    "win.tool::transform win.tool::move win.tool::vector | @brushes @colours" },
  { "brushes", N_ ("Brushes"),
    "win.choose-brush win.save-brush win.load-brushes | win.smaller-brush win.larger-brush | win.paint-behind win.toggle-alpha-lock" },
  { "colours", N_ ("Colours"), "win.swap-colours win.add-to-palette win.import-palette" },
  { "view", N_ ("View"),
    "win.zoom-fit win.zoom-actual win.zoom-in win.zoom-out | win.turn-view(-15.0) win.turn-view(15.0) win.reset-turn win.mirror-view win.look-through @guides | "
    "win.timeline-fit win.timeline-zoom-in win.timeline-zoom-out | "
    "win.onion-skins win.onion-on-top win.reset-pegs win.end-solo | @dockers win.hide-dockers win.canvas-only app.dark" },
  { "dockers", N_ ("Dockers"),
    "win.show-colour-docker win.show-brushes-docker win.show-onion-docker win.show-history-docker win.show-layers-docker win.show-properties-docker win.show-clips-docker win.show-timeline-docker | win.detach-colour-docker win.detach-brushes-docker win.detach-onion-docker win.detach-history-docker win.detach-layers-docker win.detach-properties-docker win.detach-clips-docker win.detach-timeline-docker | win.reset-layout" },
  { "recent", N_ ("Open Recent"), "$ | win.open-demo-shot win.recover-work | app.clear-recent" },
  { "import", N_ ("Import"), "win.import-svg win.import-lip-sync win.import-palette win.load-brushes" },
  { "help", N_ ("Help"), "win.search win.show-shortcuts | win.about" },

  /* These are only in the catalogue, where the first place of a command counts. */
  { "file", N_ ("File"),
    PB_FILE_MENU
    " | win.show-export app.new-window win.new win.open win.next-shot win.previous-shot win.cancel-job win.preferences win.close app.quit" },
  { "more-edit", N_ ("Edit"), "win.cancel" },
  { "more-view", N_ ("View"),
    "win.onion-wraps win.move-focus win.focus-timeline win.context-menu win.tab::timeline win.tab::curves" },
  { "more-layers", N_ ("Layers"), "win.layer-above win.layer-below win.ask-link-file" },
  { "more-drawings", N_ ("Drawings"), "win.expose-drawing(uint32_0)" },
  { "selecting", N_ ("Selecting Keys"),
    "win.select-shown win.select-all win.select-all-keys win.select-every-row win.extend-selection((-1,0)) win.extend-selection((1,0)) win.extend-selection((0,-1)) win.extend-selection((0,1))" },
  { "more-clips", N_ ("Clips and Rigs"), "win.close-clip" },
};

const char *
pb_menu_for_layer (AnimLayer *layer)
{
  if (layer && anim_layer_get_setting (layer, ANIM_PARAM_IN_TIMELINE))
    return LAYER_MENU ("win.remove-from-timeline");
  return LAYER_MENU ("win.add-to-timeline");
}

static void
append_submenu (GMenu *section, const char *name, gboolean inlined)
{
  for (gsize i = 0; i < G_N_ELEMENTS (submenus); i++)
    if (g_str_equal (submenus[i].name, name))
      {
        g_autoptr (GMenu) submenu = pb_menu_new (submenus[i].commands);

        if (inlined)
          g_menu_append_section (section, _ (submenus[i].title), G_MENU_MODEL (submenu));
        else
          g_menu_append_submenu (section, _ (submenus[i].title), G_MENU_MODEL (submenu));
      }
}

static void
append_item (GMenu *section, const char *title, const char *action)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (title, action);
  g_autofree char *shortcut = pb_shortcuts_dup_first (action);

  if (shortcut)
    g_menu_item_set_attribute (item, "accel", "s", shortcut);
  g_menu_item_set_attribute (item, PB_MENU_COMMAND, "s", action);
  g_menu_append_item (section, item);
}

/* A custom curve needs its dialog. */
static void
append_easings (GMenu *section, const char *name)
{
  g_autoptr (GMenu) rare = g_menu_new ();

  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    {
      g_autofree char *action = g_strconcat (name, "::", easing->name, NULL);

      if (!g_str_equal (easing->name, ANIM_CUSTOM_EASING))
        append_item (easing->is_rare ? rare : section, _ (easing->title), action);
    }
  g_menu_append_submenu (section, _ ("More Easings"), G_MENU_MODEL (rare));
}

static void
append_filters (GMenu *section, const char *name)
{
  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    {
      g_autofree char *action = g_strconcat (name, "::", filter->name, NULL);
      /* Translators: a menu item that opens a dialog */
      g_autofree char *title = g_strdup_printf (_ ("%s…"), _ (filter->title));

      append_item (section, title, action);
    }
}

static void
append_kind (GMenu *section, const char *name)
{
  g_autofree char *action = g_strconcat ("win.new-layer-of-kind::", name, NULL);

  append_item (section, _ (anim_kind_find (name)->title), action);
}

static void
append_filter_kinds (GMenu *section, const char *family)
{
  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    append_kind (section, anim_filter_get_kind (filter, g_str_equal (family, "mask"))->name);
}

static void
append_command (GMenu *section, char *action)
{
  const PbCommand *command = pb_commands_find (g_strdelimit (action, "_", ' '));

  append_item (section, _ (command->title), command->action);
}

GMenu *
pb_menu_new (const char *commands)
{
  g_auto (GStrv) sections = g_strsplit (commands, " | ", -1);
  GMenu *menu = g_menu_new ();

  for (char **list = sections; *list; list++)
    {
      g_auto (GStrv) names = g_strsplit (*list, " ", -1);
      g_autoptr (GMenu) section = g_menu_new ();

      for (char **name = names; *name; name++)
        if (**name == '@' || **name == '=')
          append_submenu (section, *name + 1, **name == '=');
        else if (**name == '$')
          g_menu_append_section (section, NULL, pb_recent_files_get_menu ());
        else if (**name == '*')
          append_easings (section, *name + 1);
        else if (**name == '!')
          append_kind (section, *name + 1);
        else if (**name == '%')
          append_filter_kinds (section, *name + 1);
        else if (**name == '+')
          append_filters (section, *name + 1);
        else
          append_command (section, *name);
      g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
    }
  return menu;
}

void
pb_menu_append (GMenu *menu, const char *name, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (name);
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);

  g_string_replace (label, "_", "__", 0); /* or it would mark a mnemonic */
  g_menu_item_set_label (item, label->str);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static gboolean
unparent (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once: the menu closes before its item's action runs, and that needs the parent to find the action. */
static void
on_menu_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, unparent, g_object_ref (popover), g_object_unref);
}

/* GTK 4.8 logs a critical for a point that is off the screen, as it may be once the window has shrunk. */
void
pb_popover_point_at (GtkWidget *popover, double x, double y)
{
  GtkWidget *parent = gtk_widget_get_parent (popover);
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (parent));
  GdkRectangle point = { (int) fmax (fmin (x, gtk_widget_get_width (parent) - 1), 0),
                         (int) fmax (fmin (y, gtk_widget_get_height (parent) - 1), 0), 1, 1 };

  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &point);
  g_signal_connect (popover, "closed", G_CALLBACK (on_menu_closed), NULL);
  g_signal_connect_object (surface, "notify::width", G_CALLBACK (gtk_popover_popdown), popover,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (surface, "notify::height", G_CALLBACK (gtk_popover_popdown), popover,
                           G_CONNECT_SWAPPED);
}

void
pb_menu_pop_up (GtkWidget *parent, GMenu *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (parent));
  double height = 0;

  gtk_widget_set_parent (popover, parent);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  /* Low in the window it opens upwards, or a short submenu would jump to the other side of the pointer. */
  if (gtk_widget_translate_coordinates (parent, root, x, y, NULL, &height)
      && height > gtk_widget_get_height (root) * 0.6)
    gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_TOP);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  pb_popover_point_at (popover, x, y);
  pb_focus_ignore_clicks (popover);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
drop_menu (GtkMenuButton *button)
{
  gtk_menu_button_set_menu_model (button, NULL);
}

/* Made when first wanted, since a window starts sooner without them. */
static void
provide_menu (GtkMenuButton *button, gpointer commands)
{
  if (gtk_menu_button_get_popover (button))
    return;

  g_autoptr (GMenu) menu = pb_menu_new (commands);

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (button), FALSE);
  pb_focus_ignore_clicks (GTK_WIDGET (gtk_menu_button_get_popover (button)));
}

void
pb_menu_button_set_menu (GtkMenuButton *button, const char *commands)
{
  if (!g_object_get_data (G_OBJECT (button), "pb-has-menu"))
    pb_shortcuts_watch (button, G_CALLBACK (drop_menu));
  g_object_set_data (G_OBJECT (button), "pb-has-menu", button);
  drop_menu (button);
  gtk_menu_button_set_create_popup_func (button, provide_menu, (gpointer) commands, NULL);
}

GtkWidget *
pb_menu_button_new (const char *commands, const char *icon, const char *name)
{
  g_autofree char *icon_name = g_strdup_printf ("pb-%s-symbolic", icon);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", icon_name, "tooltip-text", name,
                                    "direction", GTK_ARROW_UP, NULL);

  pb_widget_set_name (button, name);
  pb_menu_button_set_menu (GTK_MENU_BUTTON (button), commands);
  return button;
}
