#include "dialogs/shot-form.h"

#include "doc/edit-shot.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

struct _PbShotForm
{
  GtkGrid parent_instance;

  GSettings *settings;
  GtkDropDown *preset;
  GtkStringList *presets;
  GtkSpinButton *width, *height, *length;
  GtkEditable *rate;
  GtkMenuButton *rates;
  GtkLabel *note;
  gboolean choosing; /* a preset is being filled in */
};

G_DEFINE_FINAL_TYPE (PbShotForm, pb_shot_form, GTK_TYPE_GRID)

static const struct
{
  const char *title;
  int width, height;
} sizes[] = {
  { N_ ("Full HD"), 1920, 1080 }, { N_ ("HD"), 1280, 720 },       { N_ ("4K"), 3840, 2160 },
  { N_ ("Square"), 1080, 1080 },  { N_ ("Upright"), 1080, 1920 }, { N_ ("Sprite"), 64, 64 },
};

static const struct
{
  const char *rate, *use;
} usual_rates[] = {
  { "12", N_ ("sketches and sprites") },
  { "23.976", N_ ("film on NTSC video") },
  { "24", N_ ("film") },
  { "25", N_ ("PAL television") },
  { "29.97", N_ ("NTSC television") },
  { "30", N_ ("the web") },
  { "60", N_ ("games") },
};

static gboolean
parse_rate (PbShotForm *self, AnimRate *out_rate, GError **error)
{
  return anim_rate_parse (gtk_editable_get_text (self->rate), out_rate, error);
}

static void
on_rate_changed (PbShotForm *self)
{
  g_autoptr (GError) error = NULL;
  gboolean valid = parse_rate (self, &(AnimRate){ 0 }, &error);

  gtk_label_set_text (self->note, valid ? "" : error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->note), !valid);
  g_object_notify (G_OBJECT (self), "valid");
}

static void
use_rate (GtkWidget *widget, const char *action, GVariant *rate)
{
  gtk_editable_set_text (PB_SHOT_FORM (widget)->rate, g_variant_get_string (rate, NULL));
  gtk_widget_grab_focus (GTK_WIDGET (PB_SHOT_FORM (widget)->rate)); /* the menu's button cannot have it back */
}

/* The list ends with "Custom", which it shows for any size that is not a preset. */
static void
on_size_changed (PbShotForm *self)
{
  guint match = G_N_ELEMENTS (sizes);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (gtk_spin_button_get_value_as_int (self->width) == sizes[i].width
        && gtk_spin_button_get_value_as_int (self->height) == sizes[i].height)
      match = i;
  if (!self->choosing)
    gtk_drop_down_set_selected (self->preset, match);
}

static void
set_size (PbShotForm *self, int width, int height)
{
  self->choosing = TRUE;
  gtk_spin_button_set_value (self->width, width);
  gtk_spin_button_set_value (self->height, height);
  self->choosing = FALSE;
}

static void
on_size_chosen (PbShotForm *self)
{
  guint chosen = gtk_drop_down_get_selected (self->preset);

  if (chosen < G_N_ELEMENTS (sizes))
    set_size (self, sizes[chosen].width, sizes[chosen].height);
}

void
pb_shot_form_set_settings (PbShotForm *self, GSettings *settings)
{
  g_autofree char *rate = NULL;
  int width = 0;
  int height = 0;
  int length = 0;

  g_set_object (&self->settings, settings);
  g_settings_get (settings, "new-shot", "(iisi)", &width, &height, &rate, &length);
  set_size (self, width, height);
  on_size_changed (self);
  gtk_editable_set_text (self->rate, rate);
  gtk_spin_button_set_value (self->length, length);
}

/* Takes in a number that is still being typed. */
static int
number_of (GtkSpinButton *button)
{
  gtk_spin_button_update (button);
  return gtk_spin_button_get_value_as_int (button);
}

AnimDoc *
pb_shot_form_create (PbShotForm *self)
{
  int width = number_of (self->width);
  int height = number_of (self->height);
  int length = number_of (self->length);
  AnimRate rate;

  if (!parse_rate (self, &rate, NULL))
    return NULL;
  g_settings_set (self->settings, "new-shot", "(iisi)", width, height, gtk_editable_get_text (self->rate),
                  length);
  return anim_doc_new_shot (width, height, rate, length);
}

void
pb_shot_form_start_typing (PbShotForm *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->width));
}

static void
pb_shot_form_get_property (GObject *object, guint prop, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, parse_rate (PB_SHOT_FORM (object), &(AnimRate){ 0 }, NULL));
}

static void
pb_shot_form_finalize (GObject *object)
{
  g_clear_object (&PB_SHOT_FORM (object)->settings);
  G_OBJECT_CLASS (pb_shot_form_parent_class)->finalize (object);
}

static void
pb_shot_form_class_init (PbShotFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->get_property = pb_shot_form_get_property;
  G_OBJECT_CLASS (class)->finalize = pb_shot_form_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (class), 1,
      g_param_spec_boolean ("valid", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_action (widget_class, "form.use-rate", "s", use_rate);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/shot-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, preset);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, presets);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, width);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, height);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, length);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, rate);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, rates);
  gtk_widget_class_bind_template_child (widget_class, PbShotForm, note);
  gtk_widget_class_bind_template_callback (widget_class, on_rate_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_size_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_size_chosen);
}

static void
offer_rates (PbShotForm *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (usual_rates); i++)
    {
      /* Translators: a frame rate, and what it is used for */
      g_autofree char *title = g_strdup_printf (_ ("%s, for %s"), usual_rates[i].rate, _ (usual_rates[i].use));
      g_autofree char *action = g_strconcat ("form.use-rate::", usual_rates[i].rate, NULL);

      g_menu_append (menu, title, action);
    }
  gtk_menu_button_set_menu_model (self->rates, G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (self->rates), FALSE);
  /* A rate can be typed, so Tab goes from field to field. */
  gtk_widget_set_focusable (gtk_widget_get_first_child (GTK_WIDGET (self->rates)), FALSE);
}

static void
pb_shot_form_init (PbShotForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->width, 1, ANIM_MAX_CANVAS);
  gtk_spin_button_set_range (self->height, 1, ANIM_MAX_CANVAS);
  gtk_spin_button_set_range (self->length, 1, ANIM_MAX_FRAME + 1);
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *title =
          g_strdup_printf ("%s (%d × %d)", _ (sizes[i].title), sizes[i].width, sizes[i].height);

      gtk_string_list_append (self->presets, title);
    }
  gtk_string_list_append (self->presets, _ ("Custom"));
  offer_rates (self);
  pb_focus_let_enter_confirm (GTK_WIDGET (self));
}
