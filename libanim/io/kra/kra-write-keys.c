/* Writes a layer's drawings and curves as Krita's channels, which have keys only on frames, and no cycles. */
#include "doc/track.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-writer.h"

#include <glib/gi18n-lib.h>

static xmlNode *
add_channel (KraNode *node, const char *name)
{
  if (!node->keys)
    {
      g_autofree char *file = g_strconcat (node->file, ".keyframes.xml", NULL);

      node->keys = kra_xml_new ("keyframes");
      anim_xml_set_text (node->xml, "keyframes", file);
    }

  xmlNode *channel = anim_xml_add (xmlDocGetRootElement (node->keys), "channel");

  anim_xml_set_text (channel, "name", name);
  return channel;
}

static xmlNode *
add_key (xmlNode *channel, int frame, int label)
{
  xmlNode *key = anim_xml_add (channel, "keyframe");

  anim_xml_set_number (key, "time", frame);
  anim_xml_set_number (key, "color-label", label);
  return key;
}

typedef struct
{
  int frame, label;
  double value;
  const char *interpolation;
  gboolean smooth;
  AnimPoint left, right;
} ScalarKey;

static void
add_scalar_key (xmlNode *channel, ScalarKey key)
{
  xmlNode *element = add_key (channel, key.frame, key.label);

  anim_xml_set_number (element, "value", key.value);
  anim_xml_set_text (element, "interpolation", key.interpolation ? key.interpolation : "constant");
  anim_xml_set_text (element, "tangents", key.smooth ? "smooth" : "sharp");
  kra_add_point (element, "leftTangent", key.left);
  kra_add_point (element, "rightTangent", key.right);
}

void
kra_write_samples (KraWriter *writer, KraNode *node, const char *name, const double *values)
{
  xmlNode *channel = add_channel (node, name);

  for (int frame = 0; frame < writer->n_frames; frame++)
    if (frame == 0 || values[frame] != values[frame - 1])
      add_scalar_key (channel, (ScalarKey){ .frame = frame, .value = values[frame] });
}

static double
value_at (const KraWriter *writer, const KraCurve *channel, AnimCurve *curve, int frame)
{
  return anim_curve_evaluate (curve, anim_doc_time_of (writer->doc, frame)).v[channel->component]
             * channel->scale
         + channel->shift;
}

static gboolean
has_plain_keys (const KraWriter *writer, AnimCurve *curve)
{
  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      int frame = anim_doc_frame_of (writer->doc, key->head.time);

      if (key->head.cycle || frame >= writer->n_frames
          || anim_time_compare (anim_doc_time_of (writer->doc, frame), key->head.time) != 0)
        return FALSE;
    }
  return TRUE;
}

/* Krita's name for the way from a key to the frame of the next, or NULL if it has none that is near enough.
 * rough is the curve as Krita solves it. */
static const char *
find_interpolation (const KraWriter *writer, const KraCurve *channel, AnimCurve *rough, int index, int end)
{
  const AnimKeyHead *key = &rough->keys[index].head;

  if (key->way.segment == ANIM_SEGMENT_EASING)
    return NULL;
  if (key->way.segment != ANIM_SEGMENT_BEZIER)
    return key->way.segment == ANIM_SEGMENT_LINEAR ? "linear" : "constant";
  for (int frame = anim_doc_frame_of (writer->doc, key->time); frame < end; frame++)
    if (fabs (value_at (writer, channel, rough, frame) - value_at (writer, channel, channel->curve, frame))
        > channel->precision + 1e-9)
      return NULL;
  return "bezier";
}

/* Gives whether every key could be kept as it is. */
static gboolean
write_curve_keys (KraWriter *writer, KraNode *node, const KraCurve *channel)
{
  AnimCurve *curve = channel->curve;
  double fps = (double) writer->doc->rate.num / writer->doc->rate.den;
  g_autoptr (AnimCurve) rough =
      anim_curve_new (curve->n_components, KRA_BEZIER_TOLERANCE / fps, curve->keys, curve->n_keys);
  xmlNode *list = add_channel (node, channel->name);
  int c = channel->component;
  gboolean kept = TRUE;

  for (int i = 0; i < curve->n_keys; i++)
    {
      const AnimCurveKey *key = &curve->keys[i];
      int start = anim_doc_frame_of (writer->doc, key->head.time);
      int end = i + 1 < curve->n_keys ? anim_doc_frame_of (writer->doc, key[1].head.time) : start;
      const char *interpolation = find_interpolation (writer, channel, rough, i, end);

      add_scalar_key (list, (ScalarKey){ start,
                                         key->head.label,
                                         key->value.v[c] * channel->scale + channel->shift,
                                         interpolation ? interpolation : "linear",
                                         key->handles != ANIM_HANDLES_BROKEN,
                                         { key->in[c].seconds * fps, key->in[c].value * channel->scale },
                                         { key->out[c].seconds * fps, key->out[c].value * channel->scale } });
      for (int frame = start + 1; !interpolation && frame < end; frame++)
        {
          add_scalar_key (list, (ScalarKey){ frame, 0, value_at (writer, channel, curve, frame), "linear" });
          kept = FALSE;
        }
    }
  return kept;
}

void
kra_write_channel (KraWriter *writer, KraNode *node, const KraCurve *channel)
{
  const char *name = anim_xml_text (node->xml, "name", "");

  if (has_plain_keys (writer, channel->curve))
    {
      if (!write_curve_keys (writer, node, channel))
        kra_note (writer, _ ("“%s”: where Krita cannot follow a curve’s easing, every frame has a key"), name);
      return;
    }

  g_autofree double *values = g_new (double, writer->n_frames);

  for (int frame = 0; frame < writer->n_frames; frame++)
    values[frame] = value_at (writer, channel, channel->curve, frame);
  kra_write_samples (writer, node, channel->name, values);
  kra_note (writer, _ ("“%s”: a curve with a cycle, or with keys between frames, has a key on every frame"),
            name);
}

static void
set_place (xmlNode *element, AnimDrawing *drawing, AnimPoint origin)
{
  anim_xml_set_number (element, "x", origin.x + (drawing ? drawing->x : 0));
  anim_xml_set_number (element, "y", origin.y + (drawing ? drawing->y : 0));
}

/* Gives the number of drawings that are exposed. Keys that name one stream are clones, so each blank has its
 * own.
 */
static guint
write_exposures (KraWriter *writer, KraNode *node, AnimTrack track, const char *stem, const KraDrawings *how)
{
  g_autoptr (GHashTable) files = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  xmlNode *channel = add_channel (node, "content");
  AnimSheet *sheet = track.layer->sheet;
  gboolean cycles = FALSE;

  for (int frame = 0; frame < writer->n_frames;)
    {
      AnimBlock block = anim_track_get_block (track, frame);
      const AnimKey *key = block.key >= 0 ? anim_sheet_get_key (sheet, block.key) : NULL;
      AnimDrawing *drawing = key ? anim_sheet_get_drawing (sheet, key->drawing) : NULL;
      char *file = g_hash_table_lookup (files, drawing);
      xmlNode *element = add_key (channel, frame, key ? key->head.label : 0);
      xmlNode *offset = anim_xml_add (element, "offset");

      if (!file)
        {
          file = names->len > 0 ? g_strdup_printf ("%s.f%u", stem, names->len) : g_strdup (stem);
          g_ptr_array_add (names, file);
          kra_add_stream (writer, file, drawing ? drawing->surface : NULL, how);
        }
      if (drawing)
        g_hash_table_insert (files, (gpointer) drawing, file);
      anim_xml_set_text (element, "frame", file);
      anim_xml_set_text (offset, "type", "point");
      set_place (offset, drawing, how->origin);
      cycles |= block.repeated;
      frame = MAX (block.end, frame + 1);
    }
  for (int i = anim_track_find_key (track, writer->n_frames - 1) + 1; i < anim_sheet_count_keys (sheet); i++)
    if (anim_sheet_get_key (sheet, i)->drawing) /* only baking makes keys so late, and they are no loss */
      g_hash_table_add (files,
                        (gpointer) anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, i)->drawing));
  if (cycles)
    kra_note (writer, _ ("“%s”: cycles are written out as clones, up to the end of the shot"),
              track.layer->name);
  return g_hash_table_size (files);
}

void
kra_write_sheet (KraWriter *writer, KraNode *node, AnimLayer *layer, const KraDrawings *how)
{
  g_autofree char *stem = g_strconcat (node->file, how->stencil ? KRA_SELECTION_SUFFIX : "", NULL);
  AnimDrawing *first = anim_sheet_get_drawing_at (layer->sheet, ANIM_TIME_ZERO);
  guint n_unseen = layer->sheet->drawings->len;

  set_place (node->xml, first, how->origin);
  if (layer->sheet->animated)
    n_unseen -= write_exposures (writer, node, (AnimTrack){ writer->doc, layer, ANIM_DRAWINGS }, stem, how);
  else
    {
      kra_add_stream (writer, stem, first ? first->surface : NULL, how);
      n_unseen -= first != NULL;
    }
  if (n_unseen > 0)
    kra_note (writer,
              ngettext ("“%s”: %u drawing that no frame shows is left out",
                        "“%s”: %u drawings that no frame shows are left out", n_unseen),
              layer->name, n_unseen);
}
