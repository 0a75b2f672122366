/* A shape's figure, and its forms. */
#include "doc/shape.h"

#include "base/error.h"
#include "base/identity.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>

static void
figure_clear (gpointer data)
{
  AnimFigure *figure = data;

  g_clear_pointer (&figure->spline, g_array_unref);
  g_clear_pointer (&figure->more_dashes, g_array_unref);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    g_clear_pointer (&figure->gradients[part].stops, g_array_unref);
  g_clear_pointer (&figure->texture, g_array_unref);
  g_clear_pointer (&figure->forms, g_ptr_array_unref);
  anim_content_unref ((AnimContent *) figure->image);
  g_free (figure->origin);
  g_free (figure->lettering.text);
  g_free (figure->lettering.font);
}

static const AnimContentType figure_type = { "figure", figure_clear };

const AnimFigure *
anim_shape_get_figure (AnimLayer *shape)
{
  static const AnimFigure none = { { &figure_type } };

  return shape->figure ? (const AnimFigure *) shape->figure : &none;
}

static GArray *
share (GArray *array)
{
  return array ? g_array_ref (array) : NULL;
}

static AnimFigure *
figure_copy (const AnimFigure *base)
{
  AnimFigure *figure = g_atomic_rc_box_dup (sizeof *figure, (AnimFigure *) base);

  figure->serial = anim_serial_next ();
  share (figure->spline);
  share (figure->more_dashes);
  share (figure->texture);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    share (figure->gradients[part].stops);
  if (figure->forms)
    g_ptr_array_ref (figure->forms);
  anim_content_ref ((AnimContent *) figure->image);
  figure->origin = g_strdup (figure->origin);
  figure->lettering.text = g_strdup (figure->lettering.text);
  figure->lettering.font = g_strdup (figure->lettering.font);
  return figure;
}

AnimFigure *
anim_shape_draft_edit_figure (AnimLayerDraft *draft)
{
  AnimFigure *figure = figure_copy (anim_shape_get_figure (draft));

  anim_content_unref (draft->figure);
  draft->figure = &figure->content;
  return figure;
}

int
anim_shape_find_form (AnimLayer *shape, AnimTime time)
{
  GPtrArray *forms = anim_shape_get_figure (shape)->forms;

  return forms ? (int) fmin (floor (anim_layer_evaluate (shape, ANIM_SHAPE_FORM, time).v[0] + 1e-9), forms->len)
               : 0;
}

const AnimFigure *
anim_shape_get_form (AnimLayer *shape, AnimTime time)
{
  int form = anim_shape_find_form (shape, time);

  return form > 0 ? anim_shape_get_figure (shape)->forms->pdata[form - 1] : anim_shape_get_figure (shape);
}

/* Gives the draft a figure with a list of forms of its own. */
static AnimFigure *
edit_forms (AnimLayerDraft *draft)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);
  g_autoptr (GPtrArray) shared = figure->forms;

  figure->forms = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_content_unref);
  for (guint i = 0; shared && i < shared->len; i++)
    g_ptr_array_add (figure->forms, (gpointer) anim_content_ref (shared->pdata[i]));
  return figure;
}

void
anim_shape_draft_swap_form (AnimLayerDraft *draft, int form)
{
  if (form == 0)
    return;

  AnimFigure *figure = edit_forms (draft);
  g_autoptr (AnimContent) shared = figure->forms->pdata[form - 1];
  AnimFigure *other = figure->forms->pdata[form - 1] = figure_copy ((const AnimFigure *) shared);
  AnimFigure had = *figure;

  figure->spline = other->spline;
  figure->lettering = other->lettering;
  figure->image = other->image;
  other->spline = had.spline;
  other->lettering = had.lettering;
  other->image = had.image;
}

void
anim_shape_draft_add_form (AnimLayerDraft *draft, AnimLayer *from)
{
  g_ptr_array_add (edit_forms (draft)->forms, figure_copy (anim_shape_get_figure (from)));
}

void
anim_shape_draft_set_image (AnimLayerDraft *draft, AnimImage *image)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);
  g_autoptr (AnimContent) old = (AnimContent *) figure->image;

  figure->image = (AnimImage *) anim_content_ref ((AnimContent *) image);
}

void
anim_shape_draft_set_origin (AnimLayerDraft *draft, const char *origin)
{
  char *copy = g_strdup (origin);
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_free (figure->origin);
  figure->origin = copy;
}

void
anim_shape_draft_take_spline (AnimLayerDraft *draft, GArray *spline)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_clear_pointer (&figure->spline, g_array_unref);
  figure->spline = spline;
}

gboolean
anim_shape_draft_set_lettering (AnimLayerDraft *draft, const AnimLettering *lettering, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (lettering->text, "\n", -1);

  if (g_utf8_strlen (lettering->text, -1) > ANIM_MAX_LETTERS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A text can have at most %d letters"), ANIM_MAX_LETTERS);
  for (char **line = lines; *line; line++)
    {
      g_autofree char *raw = *line;

      *line = anim_text_make_name (raw);
    }

  AnimLettering clean = { g_strjoinv ("\n", lines), anim_text_make_name (lettering->font), lettering->align,
                          lettering->spacing };

  anim_shape_draft_take_spline (draft, anim_lettering_set (&clean, NULL));

  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_free (figure->lettering.text);
  g_free (figure->lettering.font);
  figure->lettering = clean;
  return TRUE;
}

void
anim_shape_draft_copy_style (AnimLayerDraft *draft, AnimLayer *from)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  anim_shape_draft_copy_params (draft, from, ANIM_SHAPE_FILL_TYPE, ANIM_SHAPE_TRIM_ORDER);
  draft->mixes_in_oklab = from->mixes_in_oklab;
  g_clear_pointer (&figure->more_dashes, g_array_unref);
  figure->more_dashes = share (anim_shape_get_figure (from)->more_dashes);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    {
      g_clear_pointer (&figure->gradients[part].stops, g_array_unref);
      figure->gradients[part] = anim_shape_get_figure (from)->gradients[part];
      share (figure->gradients[part].stops);
    }
}
