#include "colour/palette-page.h"

#include "colour/swatches.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

struct _PbPalettePage
{
  GtkBox parent_instance;

  PbEditor *editor;
  GArray *palette; /* the one shown */
  PbSwatches *swatches;
  GtkAdjustment *scroll;
  GtkWidget *hint, *name, *entry;
  int renaming; /* the swatch whose name is being typed, or -1 */
};

G_DEFINE_FINAL_TYPE (PbPalettePage, pb_palette_page, GTK_TYPE_BOX)

static void
scroll_to_mark (PbPalettePage *self)
{
  int marked = pb_swatches_get_marked (self->swatches);
  graphene_rect_t place = pb_swatches_get_place (self->swatches, MAX (marked, 0));

  if (marked >= 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_adjustment_clamp_page (self->scroll, place.origin.y, place.origin.y + place.size.height);
}

static void
show_mark (PbPalettePage *self)
{
  int marked = pb_swatches_get_marked (self->swatches);

  gtk_label_set_text (GTK_LABEL (self->name),
                      marked >= 0 ? anim_palette_get (self->palette, marked)->name : "");
  scroll_to_mark (self);
}

static void
stop_renaming (PbPalettePage *self, gboolean apply)
{
  int index = self->renaming;

  if (index < 0)
    return;
  self->renaming = -1;
  if (gtk_widget_get_state_flags (self->entry) & GTK_STATE_FLAG_FOCUS_WITHIN)
    pb_focus_go_home (GTK_WIDGET (self));
  gtk_widget_set_visible (self->entry, FALSE);
  if (apply)
    pb_editor_run (self->editor, "set-swatch-name",
                   g_variant_new ("(is)", index, gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

static void
on_entry_done (PbPalettePage *self)
{
  stop_renaming (self, TRUE);
}

static gboolean
on_entry_key (PbPalettePage *self, guint key)
{
  if (key == GDK_KEY_Escape)
    stop_renaming (self, FALSE);
  return key == GDK_KEY_Escape;
}

static gboolean
focus_entry (gpointer entry)
{
  if (gtk_widget_get_mapped (entry))
    gtk_widget_grab_focus (entry);
  return G_SOURCE_REMOVE;
}

/* The focus is taken a moment later, after a menu that closes has sent it to the canvas. */
static void
start_renaming (PbPalettePage *self, int index)
{
  if (index < 0 || (guint) index >= self->palette->len)
    return;
  self->renaming = index;
  gtk_editable_set_text (GTK_EDITABLE (self->entry), anim_palette_get (self->palette, index)->name);
  gtk_widget_set_visible (self->entry, TRUE);
  g_idle_add_full (G_PRIORITY_DEFAULT, focus_entry, g_object_ref (self->entry), g_object_unref);
}

static void
rename_from_menu (GtkWidget *page, const char *action, GVariant *index)
{
  start_renaming (PB_PALETTE_PAGE (page), g_variant_get_int32 (index));
}

static void
move_swatch (PbPalettePage *self, int index, int to)
{
  pb_editor_run (self->editor, "move-swatch", g_variant_new ("(ii)", index, to));
}

static void
show_menu (PbPalettePage *self, int index, double x, double y)
{
  g_autoptr (GMenu) menu = pb_menu_new ("win.add-to-palette win.import-palette");
  g_autoptr (GMenu) own = g_menu_new ();
  g_autoptr (GMenu) whole = g_menu_new ();

  if (index >= 0)
    {
      pb_menu_append (own, _ ("Rename"), "palette.rename", g_variant_new_int32 (index));
      pb_menu_append (own, _ ("Change to the Current Colour"), "win.recolour-swatch",
                      g_variant_new_int32 (index));
      if (index > 0)
        pb_menu_append (own, _ ("Move Earlier"), "win.move-swatch", g_variant_new ("(ii)", index, index - 1));
      if ((guint) index + 1 < self->palette->len)
        pb_menu_append (own, _ ("Move Later"), "win.move-swatch", g_variant_new ("(ii)", index, index + 1));
      pb_menu_append (own, _ ("Remove"), "win.remove-swatch", g_variant_new_int32 (index));
      g_menu_prepend_section (menu, NULL, G_MENU_MODEL (own));
    }
  if (self->palette->len > 0)
    {
      pb_menu_append (whole, _ ("Clear the Palette"), "win.clear-palette", NULL);
      g_menu_append_section (menu, NULL, G_MENU_MODEL (whole));
    }
  gtk_widget_translate_coordinates (GTK_WIDGET (self->swatches), GTK_WIDGET (self), x, y, &x, &y);
  pb_menu_pop_up (GTK_WIDGET (self), menu, x, y);
}

/* For a pen with no second button, or a finger. */
static void
on_menu_clicked (PbPalettePage *self, GtkWidget *button)
{
  double x = 0;
  double y = 0;

  gtk_widget_translate_coordinates (button, GTK_WIDGET (self->swatches), 0, gtk_widget_get_height (button), &x,
                                    &y);
  show_menu (self, pb_swatches_get_marked (self->swatches), x, y);
}

static void
on_editor_changed (PbPalettePage *self, guint changes)
{
  GArray *palette = pb_editor_get_doc (self->editor)->palette;

  if (palette == self->palette)
    return;
  stop_renaming (self, FALSE);
  g_clear_pointer (&self->palette, g_array_unref);
  self->palette = g_array_ref (palette);
  pb_swatches_set_palette (self->swatches, palette);
  gtk_widget_set_visible (self->hint, palette->len == 0);
}

static void
pb_palette_page_dispose (GObject *object)
{
  PB_PALETTE_PAGE (object)->renaming = -1;
  G_OBJECT_CLASS (pb_palette_page_parent_class)->dispose (object);
}

static void
pb_palette_page_finalize (GObject *object)
{
  g_clear_object (&PB_PALETTE_PAGE (object)->editor);
  g_clear_pointer (&PB_PALETTE_PAGE (object)->palette, g_array_unref);
  G_OBJECT_CLASS (pb_palette_page_parent_class)->finalize (object);
}

static void
pb_palette_page_class_init (PbPalettePageClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_palette_page_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_palette_page_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "palette.rename", "i", rename_from_menu);
}

static void
pb_palette_page_init (PbPalettePage *self)
{
  self->renaming = -1;
}

/* The entry takes the place of the rest while a name is typed. */
static void
add_footer (PbPalettePage *self)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *import = pb_command_button_new (GTK_TYPE_BUTTON, "win.import-palette");
  GtkWidget *menu = pb_icon_button_new ("menu", _ ("Palette Menu"));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->name = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                             PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "max-length",
                              ANIM_MAX_SWATCH_NAME, "placeholder-text", _ ("Name"), "visible", FALSE, NULL);
  pb_widget_set_name (self->entry, _ ("Name of the swatch"));
  g_object_bind_property (self->entry, "visible", row, "visible", G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entry_done), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_entry_done), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  g_signal_connect_swapped (menu, "clicked", G_CALLBACK (on_menu_clicked), self);
  gtk_widget_add_controller (self->entry, focus);
  gtk_widget_add_controller (self->entry, keys);
  gtk_widget_add_css_class (self->name, "caption");
  gtk_widget_add_css_class (import, "flat");
  gtk_box_append (row, self->name);
  gtk_box_append (row, import);
  gtk_box_append (row, menu);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (row));
  gtk_box_append (GTK_BOX (self), self->entry);
}

GtkWidget *
pb_palette_page_new (PbEditor *editor)
{
  PbPalettePage *self =
      g_object_new (PB_TYPE_PALETTE_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  GtkWidget *swatches = pb_swatches_new (pb_editor_get_settings (editor), _ ("The shot’s palette"), 0, TRUE);
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", swatches, "scroll-to-focus", FALSE, NULL);
  GtkWidget *scrolled =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "overlay-scrolling", FALSE, "vexpand", TRUE, "visible", FALSE, NULL);

  self->editor = g_object_ref (editor);
  self->swatches = PB_SWATCHES (swatches);
  self->scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scrolled));
  self->hint = g_object_new (GTK_TYPE_LABEL, "label",
                             _ ("Add colours with +, or import some. They are saved with the shot."), "wrap",
                             TRUE, "justify", GTK_JUSTIFY_CENTER, "vexpand", TRUE, "max-width-chars", 1,
                             "css-classes", (const char *[]){ "dim-label", "caption", NULL }, NULL);
  g_object_bind_property (self->hint, "visible", scrolled, "visible", G_BINDING_INVERT_BOOLEAN);
  gtk_box_append (GTK_BOX (self), self->hint);
  gtk_box_append (GTK_BOX (self), scrolled);
  add_footer (self);
  g_signal_connect_swapped (swatches, "marked", G_CALLBACK (show_mark), self);
  g_signal_connect_swapped (swatches, "menu", G_CALLBACK (show_menu), self);
  g_signal_connect_swapped (swatches, "rename", G_CALLBACK (start_renaming), self);
  g_signal_connect_swapped (swatches, "moved", G_CALLBACK (move_swatch), self);
  g_signal_connect_object (self->scroll, "changed", G_CALLBACK (scroll_to_mark), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_DOC);
  return GTK_WIDGET (self);
}
