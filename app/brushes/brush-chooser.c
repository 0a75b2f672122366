#include "brushes/brush-chooser.h"

#include "brushes/brush-cell.h"
#include "brushes/brush-choice.h"
#include "editor/brush-library.h"
#include "paint/swatch.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

struct _PbBrushChooser
{
  AdwBin parent_instance;

  GSettings *settings;
  GtkWidget *search, *starred, *scroller, *nothing;
  GtkStringList *ids;
  GHashTable *cells;    /* those that show a preset */
  GHashTable *previews; /* from ids to textures */
  GCancellable *drawing;
  guint looking;
};

G_DEFINE_FINAL_TYPE (PbBrushChooser, pb_brush_chooser, ADW_TYPE_BIN)

typedef struct
{
  AnimPreset preset;
  int scale;
} Order;

static void look_soon (PbBrushChooser *self);

static void
draw_preview (GTask *task, gpointer chooser, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  int width = PB_PREVIEW_WIDTH * order->scale;
  int height = PB_PREVIEW_HEIGHT * order->scale;
  g_autoptr (GBytes) pixels =
      anim_swatch_draw (anim_preset_get_brush (&order->preset, 1), width, height, order->scale);

  g_task_return_pointer (task,
                         gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, (gsize) width * 4),
                         g_object_unref);
}

static void
on_preview_drawn (GObject *chooser, GAsyncResult *result, gpointer unused)
{
  PbBrushChooser *self = PB_BRUSH_CHOOSER (chooser);
  const Order *order = g_task_get_task_data (G_TASK (result));
  GdkTexture *preview = g_task_propagate_pointer (G_TASK (result), NULL);
  GHashTableIter iter;
  PbBrushCell *cell = NULL;

  if (!preview)
    return;
  g_hash_table_insert (self->previews, (gpointer) order->preset.id, preview);
  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, (gpointer *) &cell, NULL))
    if (g_str_equal (pb_brush_cell_get_preset (cell)->id, order->preset.id))
      pb_brush_cell_set_preset (cell, &order->preset, preview);
  g_clear_object (&self->drawing);
  look_soon (self);
}

/* Or within a row of it, to be ready for scrolling. */
static gboolean
is_in_sight (PbBrushChooser *self, GtkWidget *cell)
{
  graphene_rect_t bounds;

  return gtk_widget_get_mapped (cell) && gtk_widget_compute_bounds (cell, self->scroller, &bounds)
         && bounds.size.height > 0 && bounds.origin.y + 2 * bounds.size.height > 0
         && bounds.origin.y - bounds.size.height < (float) gtk_widget_get_height (self->scroller);
}

/* Previews are drawn one at a time, so that scrolling past a brush costs nothing. */
static gboolean
fill_cells_in_sight (gpointer chooser)
{
  PbBrushChooser *self = chooser;
  GHashTableIter iter;
  PbBrushCell *cell = NULL;

  self->looking = 0;
  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, (gpointer *) &cell, NULL))
    {
      Order order = { *pb_brush_cell_get_preset (cell), gtk_widget_get_scale_factor (chooser) };

      if (!is_in_sight (self, GTK_WIDGET (cell)))
        continue;
      pb_brush_cell_reveal (cell);
      if (self->drawing || g_hash_table_contains (self->previews, order.preset.id))
        continue;
      self->drawing = g_cancellable_new ();

      g_autoptr (GTask) task = g_task_new (self, self->drawing, on_preview_drawn, NULL);

      g_task_set_task_data (task, g_memdup2 (&order, sizeof order), g_free);
      g_task_run_in_thread (task, draw_preview);
    }
  return G_SOURCE_REMOVE;
}

static void
look_soon (PbBrushChooser *self)
{
  if (!self->looking && self->settings)
    self->looking = g_idle_add (fill_cells_in_sight, self);
}

static gboolean
look_after_layout (GtkWidget *chooser, GdkFrameClock *clock, gpointer unused)
{
  look_soon (PB_BRUSH_CHOOSER (chooser));
  return G_SOURCE_REMOVE;
}

static void
on_view_changed (PbBrushChooser *self)
{
  if (self->settings)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), look_after_layout, NULL, NULL);
}

static void
set_up_cell (PbBrushChooser *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, pb_brush_cell_new (self->settings));
}

static void
bind_cell (PbBrushChooser *self, GtkListItem *item)
{
  PbBrushCell *cell = PB_BRUSH_CELL (gtk_list_item_get_child (item));
  const char *id = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_widget_set_focusable (gtk_widget_get_parent (GTK_WIDGET (cell)), FALSE);
  pb_brush_cell_set_preset (cell, pb_brush_library_lookup (id), g_hash_table_lookup (self->previews, id));
  g_hash_table_add (self->cells, cell);
}

static void
unbind_cell (PbBrushChooser *self, GtkListItem *item)
{
  g_hash_table_remove (self->cells, gtk_list_item_get_child (item));
}

static gboolean
matches (const AnimPreset *preset, char **words)
{
  g_autofree char *origin = pb_preset_dup_origin (preset);
  g_autofree char *text = g_strjoin (" ", preset->name, origin, preset->erases ? _ ("Eraser") : NULL, NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);

  for (char **word = words; *word; word++)
    if (!strstr (folded, *word))
      return FALSE;
  return TRUE;
}

static void
fill (PbBrushChooser *self)
{
  const GArray *presets = pb_brush_library_get_presets ();
  gboolean starred = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->starred));
  g_autofree char *search = g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->search)), -1);
  g_auto (GStrv) words = g_strsplit (search, " ", -1);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();

  for (guint i = 0; i < presets->len; i++)
    {
      const AnimPreset *preset = &g_array_index (presets, AnimPreset, i);

      if (matches (preset, words) && (!starred || pb_settings_is_favourite (self->settings, preset->id)))
        g_ptr_array_add (ids, (gpointer) preset->id);
    }
  gtk_label_set_text (GTK_LABEL (self->nothing),
                      starred && !*search ? _ ("Star a brush to keep it here") : _ ("No brush matches"));
  gtk_widget_set_visible (self->nothing, ids->len == 0);
  g_ptr_array_add (ids, NULL);
  /* In two steps, so that the grid goes back to its top. */
  gtk_string_list_splice (self->ids, 0, g_list_model_get_n_items (G_LIST_MODEL (self->ids)), NULL);
  gtk_string_list_splice (self->ids, 0, 0, (const char *const *) ids->pdata);
  on_view_changed (self);
}

static void
start_afresh (PbBrushChooser *self)
{
  g_cancellable_cancel (self->drawing);
  g_clear_object (&self->drawing);
  g_hash_table_remove_all (self->previews);
  fill (self);
}

static void
on_favourites_changed (PbBrushChooser *self)
{
  if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->starred)))
    fill (self);
}

static void
leave (GtkWidget *chooser)
{
  GtkWidget *popover = gtk_widget_get_ancestor (chooser, GTK_TYPE_POPOVER);

  if (popover)
    gtk_popover_popdown (GTK_POPOVER (popover));
  pb_focus_go_home (chooser);
}

static void
choose_first (PbBrushChooser *self)
{
  fill (self); /* the search waits a moment after each key */

  const char *id = gtk_string_list_get_string (self->ids, 0);

  if (!id)
    return;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.brush", "s", id);
  leave (GTK_WIDGET (self));
}

void
pb_brush_chooser_start_search (PbBrushChooser *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  gtk_widget_grab_focus (self->search);
}

static void
pb_brush_chooser_dispose (GObject *object)
{
  PbBrushChooser *self = PB_BRUSH_CHOOSER (object);

  g_cancellable_cancel (self->drawing);
  g_clear_object (&self->drawing);
  g_clear_handle_id (&self->looking, g_source_remove);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (pb_brush_chooser_parent_class)->dispose (object);
}

static void
pb_brush_chooser_finalize (GObject *object)
{
  g_hash_table_unref (PB_BRUSH_CHOOSER (object)->cells);
  g_hash_table_unref (PB_BRUSH_CHOOSER (object)->previews);
  G_OBJECT_CLASS (pb_brush_chooser_parent_class)->finalize (object);
}

static void
pb_brush_chooser_class_init (PbBrushChooserClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_brush_chooser_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_brush_chooser_finalize;
}

static void
pb_brush_chooser_init (PbBrushChooser *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  self->previews = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
}

static GtkWidget *
bar_new (PbBrushChooser *self)
{
  static const char *const commands[] = { "win.save-brush", "win.load-brushes" };
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3);

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "hexpand", TRUE, "placeholder-text", _ ("Search"), NULL);
  self->starred = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "pb-star-symbolic", "has-frame", FALSE,
                                "tooltip-text", _ ("Show Only Favourites"), NULL);
  pb_widget_set_name (self->search, _ ("Search brushes"));
  pb_widget_set_name (self->starred, _ ("Show Only Favourites"));
  gtk_widget_add_css_class (bar, "compact");
  gtk_widget_add_css_class (bar, "onion-panel");
  gtk_box_append (GTK_BOX (bar), self->search);
  gtk_box_append (GTK_BOX (bar), self->starred);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      GtkWidget *button = pb_command_button_new (GTK_TYPE_BUTTON, commands[i]);

      gtk_widget_add_css_class (button, "flat");
      g_signal_connect (button, "clicked", G_CALLBACK (leave), NULL);
      gtk_box_append (GTK_BOX (bar), button);
    }
  pb_focus_ignore_clicks (bar);
  g_settings_bind (self->settings, "show-favourite-brushes", self->starred, "active", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (choose_first), self);
  g_signal_connect (self->search, "stop-search", G_CALLBACK (leave), NULL);
  g_signal_connect_swapped (self->starred, "toggled", G_CALLBACK (fill), self);
  return bar;
}

static GtkWidget *
grid_new (PbBrushChooser *self, int columns, int height)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *overlay = gtk_overlay_new ();

  self->ids = gtk_string_list_new (NULL);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cell), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cell), self);

  GtkWidget *grid =
      gtk_grid_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->ids))), factory);

  g_object_set (grid, "min-columns", columns, "max-columns", columns, NULL);
  pb_widget_set_name (grid, _ ("Brush presets"));
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "overlay-scrolling", FALSE, "height-request", height, NULL);
  self->nothing = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "can-target", FALSE, NULL);
  gtk_widget_add_css_class (self->nothing, "dim-label");
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->scroller);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->nothing);

  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));

  g_signal_connect_object (scroll, "value-changed", G_CALLBACK (on_view_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scroll, "changed", G_CALLBACK (on_view_changed), self, G_CONNECT_SWAPPED);
  return overlay;
}

GtkWidget *
pb_brush_chooser_new (GSettings *settings, int columns, int height)
{
  PbBrushChooser *self = g_object_new (PB_TYPE_BRUSH_CHOOSER, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->settings = g_object_ref (settings);
  gtk_box_append (GTK_BOX (box), bar_new (self));
  gtk_box_append (GTK_BOX (box), grid_new (self, columns, height));
  adw_bin_set_child (ADW_BIN (self), box);
  g_signal_connect (self, "map", G_CALLBACK (on_view_changed), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (start_afresh), NULL);
  g_signal_connect_object (pb_brush_library_get (), "changed", G_CALLBACK (start_afresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::favourite-brushes", G_CALLBACK (on_favourites_changed), self,
                           G_CONNECT_SWAPPED);
  pb_brush_library_load ();
  fill (self);
  return GTK_WIDGET (self);
}
