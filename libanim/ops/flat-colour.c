/* The edits of fill.h that read no lines: filling the selection, and replacing a colour. */
#include "ops/fill.h"

#include "base/error.h"
#include "paint/recolour.h"

#include <glib/gi18n-lib.h>

/* Solid, since the target's selection softens it. */
static AnimSurface *
fill_selection (const AnimPaintTarget *target, gconstpointer colour, AnimProgress *progress, GError **error)
{
  g_autoptr (AnimMask) mask =
      anim_mask_new_bounded (target->selected, target->canvas.width, target->canvas.height);

  return mask ? anim_paint_mask (target, *(const AnimPixel *) colour, mask, TRUE, progress, error)
              : anim_surface_ref (target->surface);
}

AnimDoc *
anim_work_fill_selection (AnimWork *work, gconstpointer colour, GError **error)
{
  AnimPixel pixel = anim_profile_pixel_from_srgb (work->doc->profile, *(const AnimColour *) colour);

  return anim_work_change_drawings (work, fill_selection, &pixel, error);
}

typedef struct
{
  AnimRecolouring how;
  gboolean smooth;
} Replacing;

static AnimSurface *
replace_colour (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  const Replacing *job = data;

  return anim_recolour_all (target, job->how, job->smooth, progress, error);
}

AnimDoc *
anim_work_replace_colour (AnimWork *work, gconstpointer replacement, GError **error)
{
  const AnimReplacement *wanted = replacement;
  Replacing job = { { anim_profile_pixel_from_srgb (work->doc->profile, wanted->from),
                      anim_profile_pixel_from_srgb (work->doc->profile, wanted->to), wanted->tolerance },
                    wanted->smooth };

  if (wanted->picks && !anim_doc_pick_pixel (work->doc, work->at, wanted->point, &job.how.from, error))
    return NULL;
  if (job.how.from.a == 0 || job.how.to.a == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("This layer has no colour there to replace"));
      return NULL;
    }
  job.how.from = anim_pixel_with_alpha (job.how.from, ANIM_ONE);
  job.how.to = anim_pixel_with_alpha (job.how.to, ANIM_ONE);
  return anim_work_change_drawings (work, replace_colour, &job, error);
}
