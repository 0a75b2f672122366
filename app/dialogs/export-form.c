#include "dialogs/export-form.h"

#include "dialogs/export-layers.h"
#include "dialogs/export-path.h"
#include "doc/camera.h"
#include "doc/strip.h"
#include "editor/editor-file.h"
#include "render/sound-mix.h"
#include "widgets/file-chooser.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

/* Of the grid. */
enum
{
  SIZE_ROW = 3,
  LAYERS_ROW = 5,
  FIRST_NUMBER_ROW = 6
};

enum
{
  BACKGROUND_OWN,
  BACKGROUND_NONE,
  BACKGROUND_COLOUR
};

struct _PbExportForm
{
  GtkGrid parent_instance;

  PbEditor *editor;
  GPtrArray *exporters;      /* those this machine has */
  AnimExportSettings *draft; /* what the widgets show; not shared */
  gboolean filling;          /* so their signals are not the user's doing */
  gboolean suggests;         /* the path follows the document's name */

  GtkDropDown *format, *background;
  GtkStringList *backgrounds;
  GtkEditable *path;
  GtkSpinButton *first, *last, *width, *height, *percent;
  GtkWidget *whole_range, *colour, *pixels;
  GtkMenuButton *layers;
  GtkLabel *layers_label;
  GtkGrid *switches;
  GtkWidget *options[ANIM_N_EXPORT_OPTIONS];
};

G_DEFINE_FINAL_TYPE (PbExportForm, pb_export_form, GTK_TYPE_GRID)

static guint changed_signal;

static AnimDoc *
doc_of (PbExportForm *self)
{
  return pb_editor_get_shot (self->editor);
}

static const AnimExporter *
exporter_of (PbExportForm *self)
{
  return anim_exporter_find_named (self->draft->format);
}

static void
take_text (char **field, char *text)
{
  g_free (*field);
  *field = text;
}

static gboolean
applies (PbExportForm *self, AnimExportOption option)
{
  if (!anim_exporter_takes_option (exporter_of (self), option))
    return FALSE;
  if (option == ANIM_EXPORT_SILENT || option == ANIM_EXPORT_WAV)
    return anim_doc_is_audible (doc_of (self));
  return option != ANIM_EXPORT_REFERENCES || anim_doc_has_guides (doc_of (self));
}

static void
show_row (PbExportForm *self, int row, gboolean shown)
{
  for (int column = 0; column < 2; column++)
    gtk_widget_set_visible (gtk_grid_get_child_at (GTK_GRID (self), column, row), shown);
}

/* Those that are shown fill two columns, with no gaps. */
static void
show_switch (PbExportForm *self, GtkWidget *tick, gboolean shown, gboolean on, int *place)
{
  GtkLayoutManager *layout = gtk_widget_get_layout_manager (GTK_WIDGET (self->switches));

  gtk_widget_set_visible (tick, shown);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (tick), on);
  g_object_set (gtk_layout_manager_get_layout_child (layout, tick), "column", *place % 2, "row", *place / 2,
                NULL);
  *place += shown;
}

static void
show_options (PbExportForm *self, const AnimExport *job)
{
  int place = 0;

  for (int i = 0; i < ANIM_N_EXPORT_NUMBERS; i++)
    {
      show_row (self, FIRST_NUMBER_ROW + i, applies (self, i));
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->options[i]),
                                 job->options[i] < 0 ? job->first_frame + job->first_number : job->options[i]);
    }
  for (int i = ANIM_N_EXPORT_NUMBERS; i < ANIM_N_EXPORT_OPTIONS; i++)
    show_switch (self, self->options[i], applies (self, i), job->options[i], &place);
  show_switch (self, self->pixels, job->exporter->largest_side > 0 && self->draft->scale != 1,
               job->resample == ANIM_RESAMPLE_PIXELS, &place);
}

static void
show_background (PbExportForm *self, const AnimExport *job)
{
  const char *none = job->exporter->has_alpha ? _ ("Transparent") : _ ("White");
  const AnimColour *colour = job->background;
  guint choice = BACKGROUND_OWN;

  if (colour)
    choice = colour->a > 0 ? BACKGROUND_COLOUR : BACKGROUND_NONE;
  if (!g_str_equal (gtk_string_list_get_string (self->backgrounds, BACKGROUND_NONE), none))
    gtk_string_list_splice (self->backgrounds, BACKGROUND_NONE, 1, (const char *[]){ none, NULL });
  gtk_drop_down_set_selected (self->background, choice);
  gtk_widget_set_visible (self->colour, choice == BACKGROUND_COLOUR);
  if (colour && choice == BACKGROUND_COLOUR)
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->colour),
                                &(GdkRGBA){ colour->r, colour->g, colour->b, 1 });
}

/* Everything but the path, which is left as it was typed. */
static void
show_draft (PbExportForm *self)
{
  AnimExport job = anim_export_from_settings (doc_of (self), self->draft);
  g_autofree char *layers = pb_export_layers_describe (doc_of (self), &job);
  guint format = 0;

  self->filling = TRUE;
  g_ptr_array_find (self->exporters, job.exporter, &format);
  gtk_drop_down_set_selected (self->format, format);
  gtk_spin_button_set_range (self->first, job.first_number, job.first_number + ANIM_MAX_FRAME);
  gtk_spin_button_set_range (self->last, job.first_number, job.first_number + ANIM_MAX_FRAME);
  gtk_spin_button_set_value (self->first, job.first_frame + job.first_number);
  gtk_spin_button_set_value (self->last, job.last_frame + job.first_number);
  gtk_widget_set_sensitive (self->whole_range, anim_time_compare (self->draft->start, self->draft->end) != 0);
  gtk_spin_button_set_value (self->width, job.width);
  gtk_spin_button_set_value (self->height, job.height);
  gtk_spin_button_set_value (self->percent, round (self->draft->scale * 100));
  gtk_label_set_text (self->layers_label, layers);
  for (int row = SIZE_ROW; row < LAYERS_ROW; row++)
    show_row (self, row, job.exporter->largest_side > 0);
  show_background (self, &job);
  show_options (self, &job);
  self->filling = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

/* Consumes path. The draft has its own bytes, which the field may be unable to show. */
static void
take_path (PbExportForm *self, char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  take_text (&self->draft->path, path);
  self->filling = TRUE;
  gtk_editable_set_text (self->path, shown);
  gtk_editable_set_position (self->path, -1);
  show_draft (self);
}

/* The format and the name's extension follow each other. */
static void
on_format_chosen (PbExportForm *self)
{
  if (self->filling)
    return;

  const AnimExporter *to = self->exporters->pdata[gtk_drop_down_get_selected (self->format)];
  char *path = pb_export_path_convert (self->editor, self->draft->path, exporter_of (self), to);

  take_text (&self->draft->format, g_strdup (to->name));
  take_path (self, path);
}

static void
follow_path (PbExportForm *self, const char *text)
{
  const AnimExporter *exporter = pb_export_path_find_format (text, exporter_of (self));

  if (anim_exporter_is_available (exporter))
    take_text (&self->draft->format, g_strdup (exporter->name));
  take_text (&self->draft->path, pb_export_path_complete (self->editor, exporter_of (self), text));
  self->suggests = FALSE;
}

static void
on_path_changed (PbExportForm *self)
{
  if (self->filling)
    return;
  follow_path (self, gtk_editable_get_text (self->path));
  show_draft (self);
}

static void
on_path_chosen (const char *path, gpointer form)
{
  PbExportForm *self = form;

  if (!path)
    return;
  follow_path (self, path);
  take_path (self, g_strdup (self->draft->path));
}

static void
on_browse (PbExportForm *self)
{
  pb_file_chooser_show (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Export To"),
                        GTK_FILE_CHOOSER_ACTION_SAVE, NULL, self->draft->path, on_path_chosen, self);
}

/* One end pushes the other, so that the range always runs forwards. */
static void
on_range_changed (PbExportForm *self, GtkSpinButton *changed)
{
  if (self->filling)
    return;

  AnimDoc *doc = doc_of (self);
  int value = gtk_spin_button_get_value_as_int (changed) - doc->first_number;
  int first = MIN (gtk_spin_button_get_value_as_int (self->first) - doc->first_number, value);
  int last = MAX (gtk_spin_button_get_value_as_int (self->last) - doc->first_number, value);
  gboolean whole = first == anim_doc_get_first_frame (doc) && last == anim_doc_get_last_frame (doc);

  self->draft->start = anim_doc_time_of (doc, whole ? 0 : first);
  self->draft->end = anim_doc_time_of (doc, whole ? 0 : last + 1);
  show_draft (self);
}

static void
on_whole_range (PbExportForm *self)
{
  self->draft->start = self->draft->end = ANIM_TIME_ZERO;
  show_draft (self);
}

static void
on_size_changed (PbExportForm *self, GtkSpinButton *changed)
{
  if (self->filling)
    return;

  AnimRect picture = anim_doc_get_picture (doc_of (self));
  int full = changed == self->width ? picture.width : picture.height;

  self->draft->scale =
      MIN (gtk_spin_button_get_value (changed) / (changed == self->percent ? 100 : full), ANIM_MAX_CANVAS);
  show_draft (self);
}

static void
on_background_chosen (PbExportForm *self)
{
  if (self->filling)
    return;

  guint choice = gtk_drop_down_get_selected (self->background);
  GdkRGBA colour;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->colour), &colour);
  if (self->draft->has_background != (choice != BACKGROUND_OWN))
    pb_export_layers_choose_paper (doc_of (self), self->draft->left_out, choice == BACKGROUND_OWN);
  self->draft->has_background = choice != BACKGROUND_OWN;
  self->draft->background = choice == BACKGROUND_COLOUR
                                ? (AnimColour){ colour.red, colour.green, colour.blue, 1 }
                                : (AnimColour){ 0 };
  show_draft (self);
}

static void
on_option_changed (PbExportForm *self, GtkWidget *changed)
{
  if (self->filling)
    return;
  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    if (changed == self->options[i])
      self->draft->options[i] = i < ANIM_N_EXPORT_NUMBERS
                                    ? gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (changed))
                                    : gtk_check_button_get_active (GTK_CHECK_BUTTON (changed));
  if (self->draft->options[ANIM_EXPORT_FIRST_FILE] == gtk_spin_button_get_value_as_int (self->first))
    self->draft->options[ANIM_EXPORT_FIRST_FILE] = anim_export_options[ANIM_EXPORT_FIRST_FILE].usual;
  self->draft->resample = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->pixels)) ? ANIM_RESAMPLE_PIXELS
                                                                                        : ANIM_RESAMPLE_SMOOTH;
  show_draft (self);
}

static void
list_layers (GtkPopover *popover, PbExportForm *self)
{
  AnimExport job = anim_export_from_settings (doc_of (self), self->draft);

  gtk_popover_set_child (popover, pb_export_layers_new (doc_of (self), &job, G_CALLBACK (show_draft), self));
}

void
pb_export_form_recall (PbExportForm *self)
{
  AnimExportSettings *last = pb_editor_get_export (self->editor);
  const AnimExporter *exporter = last ? anim_exporter_find_named (last->format) : NULL;

  anim_export_settings_unref (self->draft);
  self->draft = last ? anim_export_settings_copy (last) : anim_export_settings_new ("", "");
  self->suggests =
      !exporter || !anim_exporter_is_available (exporter) || !anim_exporter_takes_path (exporter, last->path);
  if (self->suggests)
    take_text (&self->draft->format, g_strdup (((const AnimExporter *) self->exporters->pdata[0])->name));
  take_path (self, self->suggests ? pb_export_path_suggest (self->editor, exporter_of (self))
                                  : g_strdup (last->path));
}

static void
follow_document (PbExportForm *self, guint changes)
{
  if (changes & PB_CHANGE_LOADED)
    pb_export_form_recall (self);
  else if (changes & (PB_CHANGE_DOC | PB_CHANGE_FILE) && self->suggests)
    take_path (self, pb_export_path_suggest (self->editor, exporter_of (self)));
  else if (changes & PB_CHANGE_DOC)
    show_draft (self);
}

void
pb_export_form_set_editor (PbExportForm *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (follow_document), self, G_CONNECT_SWAPPED);
  pb_export_form_recall (self);
}

void
pb_export_form_settle (PbExportForm *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkWidget *field = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (field)
    gtk_spin_button_update (GTK_SPIN_BUTTON (field));
}

AnimExportSettings *
pb_export_form_dup_settings (PbExportForm *self)
{
  return anim_export_settings_copy (self->draft);
}

void
pb_export_form_focus_path (PbExportForm *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->path));
}

/* A job that is being cancelled can keep the dialog after its window has gone. */
static void
pb_export_form_dispose (GObject *object)
{
  PbExportForm *self = PB_EXPORT_FORM (object);

  self->filling = TRUE;
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->exporters, g_ptr_array_unref);
  g_clear_pointer (&self->draft, anim_export_settings_unref);
  G_OBJECT_CLASS (pb_export_form_parent_class)->dispose (object);
}

static void
pb_export_form_class_init (PbExportFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_export_form_dispose;
  changed_signal =
      g_signal_new ("changed", PB_TYPE_EXPORT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/export-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, format);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, path);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, first);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, last);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, whole_range);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, width);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, height);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, percent);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, background);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, colour);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, layers);
  gtk_widget_class_bind_template_child (widget_class, PbExportForm, switches);
  gtk_widget_class_bind_template_callback (widget_class, on_format_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_path_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_browse);
  gtk_widget_class_bind_template_callback (widget_class, on_range_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_whole_range);
  gtk_widget_class_bind_template_callback (widget_class, on_size_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_background_chosen);
}

static GtkWidget *
add_switch (PbExportForm *self, const char *title, const char *help)
{
  GtkWidget *tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", title, "tooltip-text", help, NULL);

  g_signal_connect_swapped (tick, "toggled", G_CALLBACK (on_option_changed), self);
  gtk_grid_attach (self->switches, tick, 0, 0, 1, 1);
  return tick;
}

static GtkWidget *
add_number (PbExportForm *self, const AnimExportOptionSpec *spec, int row)
{
  GtkWidget *field = gtk_spin_button_new_with_range (spec->lowest, spec->highest, 1);

  g_object_set (field, "tooltip-text", _ (spec->help), "halign", GTK_ALIGN_START, "width-chars", 7, NULL);
  g_signal_connect_swapped (field, "value-changed", G_CALLBACK (on_option_changed), self);
  gtk_grid_attach (
      GTK_GRID (self),
      g_object_new (GTK_TYPE_LABEL, "label", _ (spec->title), "xalign", 0.0, "mnemonic-widget", field, NULL), 0,
      row, 1, 1);
  gtk_grid_attach (GTK_GRID (self), field, 1, row, 1, 1);
  return field;
}

static void
pb_export_form_init (PbExportForm *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autoptr (GtkStringList) backgrounds =
      gtk_string_list_new ((const char *[]){ _ ("As in the shot"), _ ("Transparent"), _ ("A colour"), NULL });

  self->filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->exporters = g_ptr_array_new ();
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (anim_exporter_is_available (*exporter))
      {
        g_ptr_array_add (self->exporters, (gpointer) *exporter);
        gtk_string_list_append (titles, _ ((*exporter)->title));
      }
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (titles));
  gtk_drop_down_set_model (self->background, G_LIST_MODEL (backgrounds));
  self->backgrounds = backgrounds;
  self->layers_label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
  gtk_menu_button_set_child (self->layers, GTK_WIDGET (self->layers_label));
  gtk_widget_set_halign (gtk_widget_get_parent (GTK_WIDGET (self->layers_label)), GTK_ALIGN_FILL);
  gtk_menu_button_set_popover (self->layers, gtk_popover_new ());
  g_signal_connect_object (gtk_menu_button_get_popover (self->layers), "show", G_CALLBACK (list_layers), self,
                           0);
  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    {
      const AnimExportOptionSpec *spec = &anim_export_options[i];

      self->options[i] = i < ANIM_N_EXPORT_NUMBERS ? add_number (self, spec, FIRST_NUMBER_ROW + i)
                                                   : add_switch (self, _ (spec->title), _ (spec->help));
    }
  self->pixels = add_switch (self, _ ("Keep pixels hard"), _ ("Scale without smoothing, for pixel art"));
  pb_focus_let_enter_confirm (GTK_WIDGET (self));
}
