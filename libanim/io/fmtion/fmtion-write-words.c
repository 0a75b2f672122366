/* The properties of an object that are texts, from a shape's forms. */
#include "io/fmtion/fmtion-writer.h"
#include "vector/path-data.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

static const AnimFigure *
get_form (AnimLayer *shape, guint form)
{
  const AnimFigure *figure = anim_shape_get_figure (shape);

  return form > 0 && figure->forms ? figure->forms->pdata[MIN (form, figure->forms->len) - 1] : figure;
}

static const char *
find_media_type (AnimImage *image)
{
  const char *head = g_bytes_get_size (image->bytes) > 0 ? g_bytes_get_data (image->bytes, NULL) : "";
  static const char *const types[][2] = { { "\xff", "jpeg" }, { "G", "gif" }, { "R", "webp" }, { "B", "bmp" } };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (*head == *types[i][0])
      return types[i][1];
  return image->shapes ? "svg+xml" : "png";
}

/* A placeholder has no bytes to be known by, so it is that of the object that the shape comes from. */
static char *
dup_source (const FmtionWriter *writer, AnimLayer *shape, guint form)
{
  const char *origin = anim_shape_get_figure (shape)->origin;
  const FmtionObject *object = origin ? g_hash_table_lookup (writer->file->by_origin, origin) : NULL;
  AnimImage *image = get_form (shape, form)->image;
  gsize size = image ? g_bytes_get_size (image->bytes) : 0;
  GHashTableIter iterator;
  gpointer source = NULL;
  gpointer known = NULL;

  for (g_hash_table_iter_init (&iterator, writer->file->images);
       g_hash_table_iter_next (&iterator, &source, &known);)
    if (size > 0 ? g_bytes_equal (((AnimImage *) known)->bytes, image->bytes)
                 : object && known == get_form (object->shape, form)->image)
      return g_strdup (source);
  if (size == 0)
    return g_strdup ("");

  g_autofree char *digits = g_base64_encode (g_bytes_get_data (image->bytes, NULL), size);

  return g_strconcat ("data:image/", find_media_type (image), ";base64,", digits, NULL);
}

static char *
dup_of_font (const FmtionWriter *writer, AnimLayer *shape, guint form, FmtionWord word)
{
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string (get_form (shape, form)->lettering.font);
  const char *family = pango_font_description_get_family (font);
  int weight = pango_font_description_get_weight (font);

  if (pango_font_description_get_style (font) != PANGO_STYLE_NORMAL
      || pango_font_description_get_stretch (font) != PANGO_STRETCH_NORMAL
      || pango_font_description_get_variant (font) != PANGO_VARIANT_NORMAL)
    fmtion_note (writer, _ ("The font of “%s” is written with only its family and weight"), shape->name);
  if (word == FMTION_WORD_FAMILY)
    return g_strdup (!family || g_ascii_strcasecmp (family, "Sans") == 0 ? "sans-serif" : family);
  if (weight == PANGO_WEIGHT_NORMAL || weight == PANGO_WEIGHT_BOLD)
    return g_strdup (weight == PANGO_WEIGHT_BOLD ? "bold" : "normal");
  return g_strdup_printf ("%d", weight);
}

static char *
dup_word (const FmtionWriter *writer, AnimLayer *shape, guint form, FmtionWord word)
{
  static const char *const aligns[] = { "left", "center", "right" };
  const AnimFigure *figure = get_form (shape, form);

  if (word == FMTION_WORD_PATH)
    return figure->spline ? anim_spline_to_string (figure->spline) : g_strdup ("");
  if (word == FMTION_WORD_SOURCE)
    return dup_source (writer, shape, form);
  if (word == FMTION_WORD_CONTENT || word == FMTION_WORD_ALIGN)
    return g_strdup (word == FMTION_WORD_CONTENT ? figure->lettering.text : aligns[figure->lettering.align]);
  return dup_of_font (writer, shape, form, word);
}

/* A key that leaves the word as it was is another word's. */
GPtrArray *
fmtion_list_words (const FmtionWriter *writer, AnimLayer *shape, FmtionWord word, AnimCurve **out_curve)
{
  const AnimParam *param = &shape->params[ANIM_SHAPE_FORM];
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (int i = 0; i < (param->curve ? param->curve->n_keys : 1); i++)
    {
      AnimCurveKey key =
          param->curve ? param->curve->keys[i] : (AnimCurveKey){ { ANIM_TIME_ZERO }, param->value };
      g_autofree char *text =
          dup_word (writer, shape, (guint) fmin (fmax (key.value.v[0], 0), ANIM_MAX_FORMS), word);
      g_autofree char *json = fmtion_dup_text (text);
      gboolean is_new = words->len == 0 || !g_str_equal (json, words->pdata[words->len - 1]);

      if (is_new)
        g_ptr_array_add (words, g_steal_pointer (&json));
      key.head.way = (AnimWay){ ANIM_SEGMENT_HOLD };
      key.value.v[0] = words->len - 1;
      if (is_new || key.head.cycle || key.head.starts_run)
        g_array_append_val (keys, key);
    }
  *out_curve = words->len > 1 ? anim_curve_new (1, 0, (AnimCurveKey *) keys->data, (int) keys->len) : NULL;
  return words;
}
