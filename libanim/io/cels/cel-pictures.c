#include "io/cels/cel-pictures.h"

#include "base/parallel.h"
#include "doc/camera.h"
#include "effect/effect.h"
#include "media/png-encoder.h"
#include "pixel/surface-tools.h"
#include "render/product.h"
#include "render/raster.h"

#include <glib/gi18n-lib.h>

/* Fewer threads are used if their canvases would add up to more than this. */
#define MAX_RASTER_BYTES ((gsize) 1 << 30)

typedef struct
{
  CelShot *shot;
  AnimFileSet *files;
  GPtrArray *pictures;
  int threads_per_picture;
  int is_cut; /* atomic */
} Writing;

GBytes *
cel_encode_plan (AnimPlan *plan, int threads, GError **error)
{
  g_autoptr (AnimRaster) raster = anim_raster_new_for_plan (plan, plan->width, plan->height, 0);
  g_autoptr (AnimPngEncoder) encoder = anim_png_encoder_new (plan->width, plan->height, NULL);

  if (!anim_raster_draw (raster, plan, threads, error))
    return NULL;

  const GByteArray *png =
      anim_png_encoder_encode (encoder, anim_raster_get_pixels (raster), anim_raster_get_band_keys (raster));

  return g_bytes_new (png->data, png->len);
}

/* Where the picture is not flat, and whether the rest of it may have a colour. */
static gboolean
find_bounds (AnimPlan *plan, AnimRect *out_bounds, gboolean *out_filled, GError **error)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AnimStep *step = &g_array_index (plan->steps, AnimStep, i);
      AnimRect own =
          step->surface ? anim_surface_find_bounds (step->surface, ANIM_WHOLE_PLANE) : (AnimRect){ 0 };

      if (step->product && !anim_product_prepare (step->product, error))
        return FALSE;
      own = step->product ? step->product->extent : own;
      *out_filled |= step->fill.a > 0 || (step->product && step->product->fill.a > 0);
      if (anim_rect_count (own) > 0)
        *out_bounds = anim_rect_unite (*out_bounds, anim_step_find_reach (step, own));
    }
  return TRUE;
}

/* Not every program heeds the place of a picture, so one that stays put is the canvas unless the format expects
 * it cropped. */
static AnimRect
choose_area (const CelShot *shot, const CelPicture *picture, AnimRect bounds, gboolean filled)
{
  AnimRect area = picture->seen;

  if (shot->traits->crops && !anim_doc_has_camera (shot->doc))
    {
      AnimRect whole = filled ? anim_rect_unite (bounds, area) : bounds;

      area = MAX (whole.width, whole.height) <= ANIM_MAX_CANVAS ? whole : area;
    }
  else if (!filled && (shot->traits->crops || picture->moves))
    area = anim_rect_intersect (area, bounds);
  return anim_rect_count (area) > 0 ? area : (AnimRect){ picture->seen.x, picture->seen.y, 1, 1 };
}

static gboolean
write_picture (int index, int worker, gpointer data, GError **error)
{
  Writing *job = data;
  CelPicture *picture = job->pictures->pdata[index];
  g_autoptr (AnimPlan) plan = g_steal_pointer (&picture->plan); /* it may come to hold a decoded file */
  AnimRect bounds = { 0 };
  gboolean filled = FALSE;

  if (!anim_progress_check (job->shot->progress, error) || !find_bounds (plan, &bounds, &filled, error))
    return FALSE;
  picture->area = choose_area (job->shot, picture, bounds, filled);
  if (anim_rect_count (anim_rect_intersect (bounds, picture->area)) < anim_rect_count (bounds))
    g_atomic_int_set (&job->is_cut, TRUE);

  g_autoptr (AnimPlan) framed = anim_plan_new_of_area (plan, picture->area);
  g_autoptr (GBytes) png = cel_encode_plan (framed, job->threads_per_picture, error);

  anim_progress_advance (job->shot->progress, 1);
  if (png && job->files)
    return anim_file_set_add (job->files, picture->file, png, error);
  picture->png = g_steal_pointer (&png);
  return picture->png != NULL;
}

gboolean
cel_write_pictures (CelShot *shot, AnimFileSet *files, GError **error)
{
  g_autoptr (GPtrArray) pictures = g_ptr_array_new ();

  for (guint i = 0; i < shot->leaves->len; i++)
    g_ptr_array_extend (pictures, ((CelLayer *) shot->leaves->pdata[i])->pictures, NULL, NULL);

  int threads = anim_parallel_threads (0);
  gsize room = MAX_RASTER_BYTES / ((gsize) shot->width * shot->height * sizeof (AnimPixel));
  int side_by_side = (int) CLAMP (MIN (room, pictures->len), 1, (gsize) threads);
  Writing job = { shot, files, pictures, threads / side_by_side };

  anim_progress_start (shot->progress, (int) pictures->len);
  if (!anim_parallel_for ((int) pictures->len, side_by_side, write_picture, &job, error))
    return FALSE;
  if (job.is_cut && !anim_doc_has_camera (shot->doc))
    cel_note (shot, "%s", _ ("What lies beyond the canvas is left out"));
  return anim_progress_check (shot->progress, error);
}
