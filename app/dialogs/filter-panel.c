#include "dialogs/filter-panel.h"

#include "editor/tools.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define WIDTH 250

/* What changes the drawings that a filter would work on, or whether it can be previewed. */
#define TARGET_CHANGES                                                                                         \
  (PB_CHANGE_DOC | PB_CHANGE_FRAME | PB_CHANGE_LAYER | PB_CHANGE_SELECTION | PB_CHANGE_PLAYING | PB_CHANGE_WORK)

struct _PbFilterPanel
{
  GtkBox parent_instance;

  PbEditor *editor;
  AnimFilterSetting setting; /* has no filter while the panel is closed */
  GHashTable *applied;       /* the last AnimFilterSetting of each AnimFilter */
  gboolean previewing, preview_shown;
  guint refresh_source;

  GtkWidget *heading, *rows, *note, *preview, *apply;
  GtkWidget *controls[ANIM_MAX_FILTER_PARAMS];
};

G_DEFINE_FINAL_TYPE (PbFilterPanel, pb_filter_panel, GTK_TYPE_BOX)

static void
stop_previewing (PbFilterPanel *self)
{
  if (self->previewing)
    pb_editor_end_preview (self->editor, FALSE);
  self->previewing = FALSE;
}

/* Says what applying would change, or why it cannot. Gives whether there is anything to preview. */
static gboolean
update_note (PbFilterPanel *self)
{
  gboolean auto_key = g_settings_get_boolean (pb_editor_get_settings (self->editor), "auto-key");
  g_autoptr (AnimWork) work =
      anim_work_new (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor),
                     pb_editor_get_selection (self->editor), auto_key ? ANIM_AUTO_KEY_COPY : ANIM_AUTO_KEY_OFF);
  g_autoptr (GError) error = NULL;
  gboolean allowed = anim_work_list_targets (work, FALSE, &error);
  guint count = allowed ? work->targets->len : 0;
  g_autofree char *text =
      g_strdup_printf (work->doc->selected ? ngettext ("Changes the selected pixels of %u drawing",
                                                       "Changes the selected pixels of %u drawings", count)
                                           : ngettext ("Changes %u drawing", "Changes %u drawings", count),
                       count);

  gtk_label_set_text (GTK_LABEL (self->note), allowed ? text : error->message);
  gtk_widget_set_css_classes (self->note, (const char *[]){ count == 1 ? "dim-label" : "warning", NULL });
  gtk_widget_set_sensitive (self->apply, count > 0);
  return count > 0;
}

static void
refresh (PbFilterPanel *self)
{
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  if (!self->setting.filter)
    return;
  if (!update_note (self) || !gtk_check_button_get_active (GTK_CHECK_BUTTON (self->preview)))
    stop_previewing (self);
  else if (!pb_editor_is_playing (self->editor) && !pb_editor_get_work (self->editor, NULL))
    {
      self->previewing = TRUE;
      pb_editor_preview (self->editor, "preview-filter", anim_filter_setting_to_variant (&self->setting));
    }
}

static void
refresh_now (gpointer data)
{
  PbFilterPanel *self = data;

  self->refresh_source = 0;
  refresh (self);
}

static void
close_panel (PbFilterPanel *self, gboolean apply)
{
  AnimFilterSetting setting = self->setting;

  if (!setting.filter)
    return;
  self->setting.filter = NULL;
  pb_focus_go_home (GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (!apply)
    {
      stop_previewing (self);
      return;
    }
  g_hash_table_insert (self->applied, (gpointer) setting.filter, g_memdup2 (&setting, sizeof setting));
  /* Through the preview, so that it stays on the canvas until the result is there. */
  if (self->previewing && !pb_editor_get_work (self->editor, NULL))
    {
      pb_editor_preview (self->editor, "filter", anim_filter_setting_to_variant (&setting));
      pb_editor_end_preview (self->editor, TRUE);
    }
  else
    pb_editor_run (self->editor, "filter", anim_filter_setting_to_variant (&setting));
  self->previewing = FALSE;
}

void
pb_filter_panel_cancel (PbFilterPanel *self)
{
  close_panel (self, FALSE);
}

/* Moving the focus takes in a number that is still being typed. */
static void
apply (PbFilterPanel *self)
{
  pb_focus_go_home (GTK_WIDGET (self));
  close_panel (self, TRUE);
}

/* Any command ends a preview, even one that changes nothing. */
static void
on_editor_changed (PbFilterPanel *self, guint changes)
{
  gboolean shown = pb_editor_get_previewed_doc (self->editor) != pb_editor_get_doc (self->editor);
  gboolean stale = changes & TARGET_CHANGES || (self->preview_shown && !shown);

  self->preview_shown = shown;
  if (changes & PB_CHANGE_LOADED)
    close_panel (self, FALSE);
  else if (self->setting.filter && stale && !self->refresh_source)
    self->refresh_source = g_idle_add_once (refresh_now, self);
}

static void
show_values (PbFilterPanel *self)
{
  for (int i = 0; i < anim_filter_count_params (self->setting.filter); i++)
    {
      const double *v = self->setting.values[i].v;

      if (PB_IS_NUMBER_FIELD (self->controls[i]))
        pb_number_field_set_value (PB_NUMBER_FIELD (self->controls[i]), v[0]);
      else
        gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->controls[i]),
                                    &(GdkRGBA){ (float) v[0], (float) v[1], (float) v[2], 1 });
    }
  refresh (self);
}

static void
set_value (PbFilterPanel *self, GtkWidget *control, AnimValue value)
{
  if (!self->setting.filter)
    return;
  for (int i = 0; i < anim_filter_count_params (self->setting.filter); i++)
    if (self->controls[i] == control)
      self->setting.values[i] = value;
  show_values (self);
}

static void
on_number_edited (PbFilterPanel *self, double number, GtkWidget *field)
{
  set_value (self, field, (AnimValue){ { number } });
}

static void
on_colour_chosen (PbFilterPanel *self, GtkWidget *button)
{
  GdkRGBA colour;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (button), &colour);
  set_value (self, button, (AnimValue){ { colour.red, colour.green, colour.blue } });
}

/* So that the colour of a scan's paper can be picked from the canvas. */
static void
use_brush_colour (PbFilterPanel *self, GtkWidget *button)
{
  AnimColour colour = pb_settings_get_colour (pb_editor_get_settings (self->editor), "colour");

  set_value (self, gtk_widget_get_next_sibling (button), (AnimValue){ { colour.r, colour.g, colour.b } });
}

static void
reset (PbFilterPanel *self)
{
  self->setting = anim_filter_get_defaults (self->setting.filter);
  show_values (self);
}

static GtkWidget *
add_number (PbFilterPanel *self, const AnimParamSpec *spec, int digits)
{
  /* A range that starts near its low end, as a radius does, gives that end most of the bar. */
  gboolean low =
      spec->initial > spec->lowest && spec->initial - spec->lowest < (spec->highest - spec->lowest) / 5;
  GtkWidget *field = pb_number_field_new (&(PbNumberSpec){ .title = _ (spec->title),
                                                           .suffix = spec->suffix,
                                                           .lowest = spec->lowest,
                                                           .highest = spec->highest,
                                                           .digits = digits,
                                                           .bar_curve = low ? 2.5 : 1 });

  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_number_edited), self);
  g_signal_connect (field, "released", G_CALLBACK (gtk_widget_grab_focus), NULL);
  gtk_box_append (GTK_BOX (self->rows), field);
  return field;
}

static GtkWidget *
add_colour (PbFilterPanel *self, const AnimParamSpec *spec)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "title", _ (spec->title), "show-editor", TRUE,
                                    "use-alpha", FALSE, NULL);
  GtkWidget *from_brush = pb_icon_button_new ("brush", _ ("Use the Brush’s Colour"));

  g_signal_connect_swapped (from_brush, "clicked", G_CALLBACK (use_brush_colour), self);
  pb_widget_set_name (gtk_widget_get_first_child (button), _ (spec->title));
  g_signal_connect_swapped (button, "color-set", G_CALLBACK (on_colour_chosen), self);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", _ (spec->title), "xalign", 0.0,
                                               "hexpand", TRUE, "margin-start", 8, NULL));
  gtk_box_append (GTK_BOX (row), from_brush);
  gtk_box_append (GTK_BOX (row), button);
  gtk_box_append (GTK_BOX (self->rows), row);
  return button;
}

void
pb_filter_panel_open (PbFilterPanel *self, const AnimFilter *filter)
{
  const AnimFilterSetting *last = g_hash_table_lookup (self->applied, filter);
  GtkWidget *first_number = NULL;

  close_panel (self, FALSE);
  while (gtk_widget_get_first_child (self->rows))
    gtk_box_remove (GTK_BOX (self->rows), gtk_widget_get_first_child (self->rows));
  for (int i = 0; i < anim_filter_count_params (filter); i++)
    {
      const AnimParamSpec *spec = &filter->params[i];

      self->controls[i] = spec->type == ANIM_PARAM_COLOUR ? add_colour (self, spec)
                                                          : add_number (self, spec, filter->digits[i]);
      if (!first_number && spec->type != ANIM_PARAM_COLOUR)
        first_number = self->controls[i];
    }
  gtk_label_set_text (GTK_LABEL (self->heading), _ (filter->title));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (first_number ? first_number : self->apply);
  self->setting = last ? *last : anim_filter_get_defaults (filter);
  show_values (self);
}

static gboolean
on_key (PbFilterPanel *self, guint key)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (key == GDK_KEY_Escape)
    close_panel (self, FALSE);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !GTK_IS_BUTTON (focus)
           && gtk_widget_get_sensitive (self->apply))
    apply (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
pb_filter_panel_dispose (GObject *object)
{
  PbFilterPanel *self = PB_FILTER_PANEL (object);

  self->setting.filter = NULL;
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_pointer (&self->applied, g_hash_table_unref);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (pb_filter_panel_parent_class)->dispose (object);
}

static void
pb_filter_panel_class_init (PbFilterPanelClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_filter_panel_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkWidget *
add_button (PbFilterPanel *self, GtkWidget *row, const char *title, void (*func) (PbFilterPanel *self))
{
  GtkWidget *button = gtk_button_new_with_label (title);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (func), self);
  gtk_box_append (GTK_BOX (row), button);
  return button;
}

static GtkWidget *
content_new (PbFilterPanel *self)
{
  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "margin-start", 12,
                    "margin-end", 12, "margin-top", 12, "margin-bottom", 12, NULL);
  GtkWidget *options = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *answers = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);

  self->heading = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->note = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                             "max-width-chars", 1, NULL);
  self->preview =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Preview"), "active", TRUE, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (self->heading, "heading");
  g_signal_connect_swapped (self->preview, "toggled", G_CALLBACK (refresh), self);
  gtk_box_append (GTK_BOX (options), self->preview);
  gtk_widget_add_css_class (add_button (self, options, _ ("Reset"), reset), "flat");
  add_button (self, answers, _ ("Cancel"), pb_filter_panel_cancel);
  self->apply = add_button (self, answers, _ ("Apply"), apply);
  gtk_widget_add_css_class (self->apply, "suggested-action");

  GtkWidget *const parts[] = { self->heading, self->rows, options, self->note, answers };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_box_append (box, parts[i]);
  return GTK_WIDGET (box);
}

static void
pb_filter_panel_init (PbFilterPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->applied = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_box_append (GTK_BOX (self), gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                                "width-request", WIDTH, "child", content_new (self), NULL));
  pb_widget_set_name (GTK_WIDGET (self), _ ("Filter"));
  gtk_widget_add_css_class (widget, "background");
  gtk_widget_set_visible (widget, FALSE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (widget, keys);
}

PbFilterPanel *
pb_filter_panel_new (PbEditor *editor)
{
  PbFilterPanel *self = g_object_new (PB_TYPE_FILTER_PANEL, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  return self;
}
