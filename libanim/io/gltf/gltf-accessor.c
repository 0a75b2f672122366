/* From the bytes of buffers to numbers. */
#include "base/error.h"
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

/* Accessors can be shared, sparse or without data, so a small file could ask for any amount of work. */
#define FREE_NUMBERS ((gsize) 16 << 20)
#define NUMBERS_A_BYTE 16
#define MOST_NUMBERS ((gsize) 400 << 20)

typedef struct
{
  int code, size;
  gboolean is_signed;
} Component;

static const Component components[] = { { 5120, 1, TRUE },  { 5121, 1, FALSE }, { 5122, 2, TRUE },
                                        { 5123, 2, FALSE }, { 5125, 4, FALSE }, { ANIM_GLTF_FLOAT, 4, TRUE } };

/* Elements in a buffer. */
typedef struct
{
  const Component *component;
  gboolean is_normalised;
  int width;
  gsize count, stride;
  const guint8 *data;
} Run;

static const Component *
find_component (const AnimLiteral *owner)
{
  for (gsize i = 0; i < G_N_ELEMENTS (components); i++)
    if (components[i].code == anim_literal_number (anim_literal_get (owner, "componentType"), 0))
      return &components[i];
  return NULL;
}

/* 0 if it is absent, and negative if it is no size. */
static gint64
get_size (const AnimLiteral *owner, const char *name)
{
  return anim_literal_get (owner, name) ? anim_literal_index (anim_literal_get (owner, name), G_MAXINT) : 0;
}

static gboolean
locate (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *owner, Run *run, GError **error)
{
  const AnimLiteral *view = anim_gltf_follow (owner, "bufferView", gltf->views);
  GBytes *bytes = anim_gltf_load_buffer (gltf, reader, anim_gltf_follow (view, "buffer", gltf->buffers), error);
  gint64 size = (gint64) run->width * run->component->size;
  gint64 start = get_size (view, "byteOffset");
  gint64 length = get_size (view, "byteLength");
  gint64 offset = get_size (owner, "byteOffset");
  gint64 stride = get_size (view, "byteStride") ? get_size (view, "byteStride") : size;

  if (!bytes)
    return FALSE;
  if (start < 0 || length < 0 || offset < 0 || stride < size
      || start + length > (gint64) g_bytes_get_size (bytes)
      || offset + stride * ((gint64) run->count - 1) + size > length)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("An accessor reaches past the end of its data"));
  run->stride = (gsize) stride;
  run->data = (const guint8 *) g_bytes_get_data (bytes, NULL) + start + offset;
  return TRUE;
}

static double
read_component (const Run *run, const guint8 *at)
{
  const Component *component = run->component;
  double span = (double) ((guint64) 1 << 8 * component->size);
  guint32 word = 0;
  float single = 0;

  for (int i = 0; i < component->size; i++)
    word |= (guint32) at[i] << 8 * i;
  memcpy (&single, &word, sizeof single);
  if (component->code == ANIM_GLTF_FLOAT)
    return single;

  double number = component->is_signed && word >= span / 2 ? word - span : word;

  return run->is_normalised ? fmax (number / ((component->is_signed ? span / 2 : span) - 1), -1) : number;
}

static void
read_element (const Run *run, gsize index, double *out_values)
{
  for (int c = 0; c < run->width; c++)
    out_values[c] = read_component (run, run->data + index * run->stride + (gsize) c * run->component->size);
}

static gboolean
read_sparse (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *sparse, Run values,
             AnimGltfNumbers *numbers, GError **error)
{
  gint64 count = anim_literal_index (anim_literal_get (sparse, "count"), (gint64) numbers->count + 1);
  Run places = { find_component (anim_literal_get (sparse, "indices")), FALSE, 1, (gsize) count };
  gboolean fits = count >= 0 && places.component;

  values.count = places.count;
  if (fits && count > 0
      && (!locate (gltf, reader, anim_literal_get (sparse, "indices"), &places, error)
          || !locate (gltf, reader, anim_literal_get (sparse, "values"), &values, error)))
    return FALSE;
  for (gsize i = 0; fits && i < places.count; i++)
    {
      double place = 0;

      read_element (&places, i, &place);
      fits = place >= 0 && place < (double) numbers->count;
      if (fits)
        read_element (&values, i, numbers->values + (gsize) place * (gsize) values.width);
    }
  return fits || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A sparse accessor has indices that do not fit it"));
}

gboolean
anim_gltf_count_numbers (AnimGltf *gltf, gsize count, GError **error)
{
  if (gltf->n_numbers + count > MIN (FREE_NUMBERS + NUMBERS_A_BYTE * gltf->n_bytes, MOST_NUMBERS))
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("Its accessors hold too many numbers for a file of its size"));
  gltf->n_numbers += count;
  return TRUE;
}

AnimGltfNumbers *
anim_gltf_read_numbers (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *accessor, int width,
                        GError **error)
{
  const char *type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
  gint64 count = anim_literal_index (anim_literal_get (accessor, "count"), G_MAXINT);
  Run run = { find_component (accessor), anim_literal_switch (anim_literal_get (accessor, "normalized"), FALSE),
              width, (gsize) count };
  const AnimLiteral *sparse = anim_literal_get (accessor, "sparse");

  if (count < 0 || !run.component
      || !g_str_equal (anim_literal_text (anim_literal_get (accessor, "type"), ""), type))
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("An accessor is missing, or is not a valid %s"), type);
      return NULL;
    }
  if ((count > 0 && anim_literal_get (accessor, "bufferView") && !locate (gltf, reader, accessor, &run, error))
      || !anim_gltf_count_numbers (gltf, run.count * (gsize) width, error))
    return NULL;

  g_autofree AnimGltfNumbers *numbers =
      g_malloc0 (sizeof *numbers + run.count * (gsize) width * sizeof (double));

  numbers->count = run.count;
  numbers->size = run.component->size;
  for (gsize i = 0; run.data && i < run.count; i++)
    read_element (&run, i, numbers->values + i * (gsize) width);
  return !sparse || read_sparse (gltf, reader, sparse, run, numbers, error) ? g_steal_pointer (&numbers) : NULL;
}

gboolean
anim_gltf_is_compressed (const AnimGltf *gltf, const AnimLiteral *accessor)
{
  const AnimLiteral *view = anim_gltf_follow (accessor, "bufferView", gltf->views);

  return (anim_gltf_get_extension (view, "EXT_meshopt_compression")
          || anim_gltf_get_extension (view, "KHR_meshopt_compression"))
         && !anim_literal_get (anim_gltf_follow (view, "buffer", gltf->buffers), "uri");
}
