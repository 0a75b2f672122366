#include "brushes/brush-cell.h"

#include "brushes/brush-choice.h"
#include "editor/brush-library.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define NARROWEST 104
#define NAME_HEIGHT 26
#define PADDING 3

struct _PbBrushCell
{
  AdwBin parent_instance;

  GSettings *settings; /* lent by the chooser */
  AnimPreset preset;
  GdkTexture *preview;
  GtkWidget *button, *picture, *name, *star, *bin; /* NULL until it is revealed */
};

G_DEFINE_FINAL_TYPE (PbBrushCell, pb_brush_cell, ADW_TYPE_BIN)

char *
pb_preset_dup_origin (const AnimPreset *preset)
{
  if (preset->set)
    return g_strdup_printf (_ ("MyPaint: %s"), preset->set);
  return g_strdup (anim_preset_is_own (preset) ? _ ("Your own") : _ ("Built in"));
}

static void
set_name (GtkWidget *button, const char *name)
{
  gtk_widget_set_tooltip_text (button, name);
  pb_widget_set_name (button, name);
}

static void
update_star (PbBrushCell *self)
{
  if (!self->button)
    return;

  gboolean starred = pb_settings_is_favourite (self->settings, self->preset.id);
  g_autofree char *name = starred ? g_strdup_printf (_ ("Remove “%s” from Favourites"), self->preset.name)
                                  : g_strdup_printf (_ ("Add “%s” to Favourites"), self->preset.name);

  pb_icon_button_set_icon (self->star, starred ? "star" : "no-star");
  gtk_widget_set_opacity (self->star, starred ? 1 : 0.55);
  set_name (self->star, name);
}

static void
set_action (GtkWidget *button, const char *action, const char *id)
{
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}

static void
update (PbBrushCell *self)
{
  const AnimPreset *preset = &self->preset;
  g_autofree char *origin = pb_preset_dup_origin (preset);
  g_autofree char *described = g_strdup_printf (_ ("%s (%s)"), preset->name, origin);
  g_autofree char *title = pb_brush_library_dup_title (preset);
  g_autofree char *deleting = g_strdup_printf (_ ("Delete “%s”"), preset->name);

  gtk_picture_set_paintable (GTK_PICTURE (self->picture), GDK_PAINTABLE (self->preview));
  gtk_label_set_text (GTK_LABEL (self->name), title);
  gtk_widget_set_margin_end (self->name, anim_preset_is_own (preset) ? 52 : 24);
  gtk_widget_set_visible (self->bin, anim_preset_is_own (preset));
  set_name (self->button, described);
  set_name (self->bin, deleting);
  set_action (self->button, "win.brush", preset->id);
  set_action (self->star, "win.favourite-brush", preset->id);
  set_action (self->bin, "win.delete-brush", preset->id);
  update_star (self);
}

void
pb_brush_cell_set_preset (PbBrushCell *self, const AnimPreset *preset, GdkTexture *preview)
{
  self->preset = *preset;
  g_set_object (&self->preview, preview);
  if (self->button)
    update (self);
}

const AnimPreset *
pb_brush_cell_get_preset (PbBrushCell *self)
{
  return &self->preset;
}

static void
close_popover (GtkWidget *button)
{
  GtkWidget *popover = gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER);

  if (popover)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

/* The style classes let the main button fill the cell, and mark it when it is the current brush. */
static void
build (PbBrushCell *self)
{
  GtkWidget *overlay = gtk_overlay_new ();
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *corner = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);

  self->picture =
      g_object_new (GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_COVER, "width-request", NARROWEST,
                    "height-request", PB_PREVIEW_HEIGHT, "margin-top", PADDING, "overflow", GTK_OVERFLOW_HIDDEN,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                             "max-width-chars", 1, "height-request", NAME_HEIGHT, NULL);
  self->button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", face, "focus-on-click", FALSE, NULL);
  self->star = pb_icon_button_new ("no-star", "");
  self->bin = pb_icon_button_new ("trash", "");
  gtk_widget_add_css_class (self->picture, "swatch");
  gtk_widget_add_css_class (self->name, "caption");
  gtk_widget_add_css_class (self->button, "flat");
  gtk_widget_add_css_class (self->button, "swatch-button");
  gtk_widget_add_css_class (overlay, "compact");
  gtk_widget_add_css_class (overlay, "onion-panel");
  gtk_box_append (GTK_BOX (face), self->picture);
  gtk_box_append (GTK_BOX (face), self->name);
  gtk_box_append (GTK_BOX (corner), self->bin);
  gtk_box_append (GTK_BOX (corner), self->star);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->button);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), corner);
  adw_bin_set_child (ADW_BIN (self), overlay);
  g_signal_connect (self->button, "clicked", G_CALLBACK (close_popover), NULL);
  g_signal_connect (self->bin, "clicked", G_CALLBACK (close_popover), NULL);
}

void
pb_brush_cell_reveal (PbBrushCell *self)
{
  if (self->button)
    return;
  build (self);
  update (self);
}

static void
pb_brush_cell_finalize (GObject *object)
{
  g_clear_object (&PB_BRUSH_CELL (object)->preview);
  G_OBJECT_CLASS (pb_brush_cell_parent_class)->finalize (object);
}

static void
pb_brush_cell_class_init (PbBrushCellClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_brush_cell_finalize;
}

static void
pb_brush_cell_init (PbBrushCell *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), NARROWEST + 2 * PADDING,
                               PADDING + PB_PREVIEW_HEIGHT + NAME_HEIGHT);
}

GtkWidget *
pb_brush_cell_new (GSettings *settings)
{
  PbBrushCell *self = g_object_new (PB_TYPE_BRUSH_CELL, NULL);

  self->settings = settings;
  g_signal_connect_object (settings, "changed::favourite-brushes", G_CALLBACK (update_star), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
