/* Makes a shape of each object, with its tracks for curves. */
#include "io/fmtion/fmtion-private.h"
#include "vector/path-data.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

#define N_WORDS (FMTION_N_PROPERTIES - FMTION_WORD_PATH)
#define WORD(words, word) ((words)[(word) -FMTION_WORD_PATH])

static const char *const usual_words[N_WORDS] = { "", "", "", "sans-serif", "normal", "left" };

static PangoWeight
read_weight (const char *word)
{
  double number = g_ascii_strtod (word, NULL);

  if (g_ascii_strncasecmp (word, "bold", 4) == 0)
    return PANGO_WEIGHT_BOLD;
  if (g_ascii_strcasecmp (word, "lighter") == 0)
    return PANGO_WEIGHT_LIGHT;
  return number >= 1 ? (PangoWeight) fmin (fmax (number, 100), 1000) : PANGO_WEIGHT_NORMAL;
}

/* CSS quotes its families, and Pango does not. */
static char *
dup_font (const char *families, const char *weight)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_auto (GStrv) names = g_strsplit (*families ? families : WORD (usual_words, FMTION_WORD_FAMILY), ",", -1);

  for (char **name = names; *name; name++)
    g_strstrip (g_strdelimit (*name, "'\"", ' '));

  g_autofree char *list = g_strjoinv (",", names);

  pango_font_description_set_family (font, list);
  pango_font_description_set_weight (font, read_weight (weight));
  return pango_font_description_to_string (font);
}

static void
set_lettering (FmtionReader *reader, AnimLayerDraft *shape, const char *const *words)
{
  const char *align = WORD (words, FMTION_WORD_ALIGN);
  g_autofree char *font = dup_font (WORD (words, FMTION_WORD_FAMILY), WORD (words, FMTION_WORD_WEIGHT));
  g_autoptr (GString) text = g_string_new (WORD (words, FMTION_WORD_CONTENT));
  gboolean is_right = g_ascii_strcasecmp (align, "right") == 0 || g_ascii_strcasecmp (align, "end") == 0;

  g_string_replace (text, "\r\n", "\n", 0);

  AnimLettering lettering = { text->str, font,
                              is_right ? ANIM_ALIGN_RIGHT : g_ascii_strcasecmp (align, "center") == 0 };

  if (anim_shape_draft_set_lettering (shape, &lettering, &reader->error)
      && !anim_lettering_has_font (&lettering))
    fmtion_warn (reader, _ ("The font “%.80s” is not installed, so another stands in"),
                 WORD (words, FMTION_WORD_FAMILY));
}

static void
set_words (FmtionReader *reader, AnimLayerDraft *shape, const char *const *words)
{
  g_autoptr (GError) error = NULL;

  if (shape->kind == &anim_kind_text && !reader->error)
    set_lettering (reader, shape, words);
  if (shape->kind == &anim_kind_image)
    anim_shape_draft_set_image (shape, fmtion_load_image (reader, WORD (words, FMTION_WORD_SOURCE)));
  if (shape->kind != &anim_kind_path)
    return;
  anim_shape_draft_take_spline (shape, anim_spline_new ());
  if (!anim_spline_parse (anim_shape_get_figure (shape)->spline, WORD (words, FMTION_WORD_PATH), &error))
    fmtion_warn (reader, _ ("The path of “%.80s” is cut short. %s"), shape->name, error->message);
}

static void
find_words (FmtionReader *reader, const FmtionObject *object, AnimTime time, const char **out_words)
{
  for (int i = 0; i < N_WORDS; i++)
    {
      const FmtionProperty *property = &fmtion_properties[FMTION_WORD_PATH + i];
      const FmtionTrack *track = object->tracks[FMTION_WORD_PATH + i];
      const AnimLiteral *still =
          property->types >> object->type & 1 ? fmtion_locate_property (object->fields, property).item : NULL;

      out_words[i] = track ? track->words->pdata[(int) anim_curve_evaluate (track->curve, time).v[0]]
                           : fmtion_as_text (reader, still, usual_words[i]);
    }
}

/* A key wherever any of its words has one. */
static GArray *
list_form_keys (const FmtionObject *object)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (int word = FMTION_WORD_PATH; word < FMTION_N_PROPERTIES; word++)
    if (object->tracks[word])
      g_array_append_vals (keys, object->tracks[word]->curve->keys,
                           (guint) object->tracks[word]->curve->n_keys);
  anim_keys_settle (keys);
  return keys;
}

/* Each set of words that shows is a form. */
static void
set_forms (FmtionReader *reader, const FmtionObject *object, AnimLayerDraft *shape)
{
  g_autoptr (GArray) keys = list_form_keys (object);
  g_autoptr (GHashTable) forms = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *words[N_WORDS + 1] = { NULL };

  find_words (reader, object, ANIM_TIME_ZERO, words);
  set_words (reader, shape, words);
  if (keys->len > 0)
    g_hash_table_insert (forms, g_strjoinv ("\1", (char **) words), NULL);
  for (guint i = 0; i < keys->len && !reader->error; i++)
    {
      AnimCurveKey *key = &g_array_index (keys, AnimCurveKey, i);

      find_words (reader, object, key->head.time, words);

      g_autofree char *joined = g_strjoinv ("\1", (char **) words);
      g_autoptr (AnimLayerDraft) other = g_hash_table_contains (forms, joined)
                                             ? NULL
                                             : anim_shape_draft_new (shape->kind, ANIM_NO_ID, shape->name);

      if (other)
        {
          set_words (reader, other, words);
          anim_shape_draft_add_form (shape, other);
          g_hash_table_insert (forms, g_strdup (joined), GUINT_TO_POINTER (g_hash_table_size (forms)));
        }
      key->value.v[0] = GPOINTER_TO_UINT (g_hash_table_lookup (forms, joined));
      if (g_hash_table_size (forms) > ANIM_MAX_FORMS)
        fmtion_refuse (reader, _ ("A shape can have at most %d forms"), ANIM_MAX_FORMS);
    }
  anim_layer_draft_take_curve (shape, ANIM_SHAPE_FORM,
                               anim_curve_new (1, 0, (AnimCurveKey *) keys->data, (int) keys->len));
}

static void
set_property (FmtionReader *reader, const FmtionObject *object, AnimLayerDraft *shape, int index)
{
  const FmtionProperty *property = &fmtion_properties[index];
  const FmtionTrack *track = object->tracks[index];
  AnimValue value = fmtion_get_still_value (reader, object, index);
  int width = anim_kind_get_param (shape->kind, property->param)->n_components;

  if (property->values == FMTION_COLOURS)
    {
      gboolean paints = value.v[3] > 0 || track || object->played >> index & 1;

      anim_layer_draft_set_number (shape, property->param - 1, paints ? ANIM_PAINT_COLOUR : ANIM_PAINT_NONE);
      value.v[3] = paints ? value.v[3] : 1; /* so that it shows if it is switched on */
    }
  else
    value.v[0] = value.v[1] = value.v[0] * property->factor;
  if (value.v[0] < 0 && anim_kind_get_param (shape->kind, property->param)->lowest >= 0 && !property->is_common)
    fmtion_warn (reader, _ ("“%.80s” of “%.80s” is negative, and is taken as 0"), property->name, shape->name);
  anim_layer_draft_set_value (shape, property->param, value);
  if (track)
    anim_layer_draft_take_curve (
        shape, property->param,
        width == 4 ? anim_curve_ref (track->curve)
                   : fmtion_convert_curve (track->curve, width, (int[]){ 0, 0 }, property->factor));
}

/* A part that never changes needs no keys. */
static void
set_trim (const FmtionObject *object, AnimLayerDraft *shape)
{
  AnimCurve *curve = object->trim->curve;

  anim_layer_draft_set_number (shape, ANIM_SHAPE_TRIM_ORDER, object->trim_order);
  for (int c = 0; c < curve->n_components; c++)
    {
      anim_layer_draft_set_number (shape, ANIM_SHAPE_TRIM_START + c, 100 * curve->keys[0].value.v[c]);
      if (!anim_curve_is_still (curve, c))
        anim_layer_draft_take_curve (shape, ANIM_SHAPE_TRIM_START + c,
                                     fmtion_convert_curve (curve, 1, &c, 100));
    }
}

static AnimLayerDraft *
shape_new (FmtionReader *reader, FmtionType type, const char *name, const char *origin)
{
  AnimLayerDraft *shape = anim_shape_draft_new (fmtion_get_kind (type), ANIM_ROOT_ID, name);

  shape->mixes_in_oklab = TRUE;
  anim_shape_draft_set_origin (shape, origin);
  anim_shape_draft_set_point (shape, ANIM_SHAPE_ANCHOR,
                              fmtion_get_anchor (type, &reader->clips->source->options));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_PASSES_OPACITY, type == FMTION_GROUP);
  anim_layer_draft_set_number (shape, ANIM_SHAPE_SEPARATE,
                               ANIM_SEPARATE_POSITION | ANIM_SEPARATE_SCALE
                                   | (type == FMTION_CIRCLE ? 0 : ANIM_SEPARATE_SIZE));
  return shape;
}

static void
add_shapes (FmtionReader *reader, GPtrArray *objects, AnimLayerDraft *group)
{
  for (guint i = 0; i < objects->len && !reader->error; i++)
    {
      FmtionObject *object = objects->pdata[i];
      AnimLayerDraft *shape =
          shape_new (reader, object->type, fmtion_name (reader, object->fields, object->id), object->origin);

      for (int p = 0; p < FMTION_WORD_PATH; p++)
        if (fmtion_properties[p].types >> object->type & 1)
          set_property (reader, object, shape, p);
      set_forms (reader, object, shape);
      if (object->trim)
        set_trim (object, shape);
      add_shapes (reader, object->children, shape);
      anim_layer_draft_take_child (group, -1, object->shape = shape);
    }
}

static AnimLayer *
background_new (FmtionReader *reader)
{
  AnimPoint size = { reader->scene->width, reader->scene->height };
  AnimValue colour = { 0 };

  fmtion_read_value (reader, anim_literal_get (reader->file->scene, "backgroundColor"), FMTION_COLOURS,
                     &colour);
  if (colour.v[3] == 0)
    return NULL;

  AnimLayerDraft *shape = anim_shape_draft_new (&anim_kind_rectangle, ANIM_ROOT_ID, _ ("Background"));

  anim_shape_draft_set_origin (shape, ANIM_SCENE_BACKGROUND);
  anim_shape_draft_set_point (shape, ANIM_SHAPE_POSITION, (AnimPoint){ size.x / 2, size.y / 2 });
  anim_shape_draft_set_point (shape, ANIM_SHAPE_SIZE, size);
  anim_layer_draft_set_value (shape, ANIM_SHAPE_FILL, colour);
  return shape;
}

void
fmtion_make_shapes (FmtionReader *reader)
{
  AnimLayerDraft *root = anim_shapes_root_new ();

  add_shapes (reader, reader->file->tops, root);
  reader->scene->objects = root;
  reader->scene->background = background_new (reader);
}
