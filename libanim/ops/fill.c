#include "ops/fill.h"

#include "ops/fill-source.h"
#include "paint/recolour.h"

#include <glib/gi18n-lib.h>

/* Of the frames that were left out. */
#define MOST_NAMED 10

static AnimRect
canvas_of (AnimDoc *doc)
{
  return (AnimRect){ 0, 0, doc->width, doc->height };
}

/* A path starts where it first meets the canvas. FALSE if it never does. */
static gboolean
find_start (AnimRect area, const AnimFill *fill, AnimPoint *out_start)
{
  for (guint i = 0; i < fill->points->len; i++)
    {
      *out_start = g_array_index (fill->points, AnimPoint, i);
      if (anim_rect_contains ((AnimRect){ 0, 0, area.width, area.height }, (int) floor (out_start->x),
                              (int) floor (out_start->y)))
        return TRUE;
    }
  return FALSE;
}

/* Sets the paper to the colour where a path starts, or the barest in a lasso. */
static gboolean
find_paper (const AnimFill *fill, AnimMask *lasso, AnimFillSource *source, GError **error)
{
  AnimPoint start;

  if (lasso)
    return anim_fill_find_paper (source, lasso, error);
  return fill->encloses || !find_start (source->area, fill, &start)
         || anim_fill_source_read_pixel (source, start, &source->paper, error);
}

/* Growing is for going under lines. From a click on a line it would spread over the paper, unless the line is
 * the drawing's own, of which only the soft edge is recoloured. */
static gboolean
find_touched (const AnimFill *fill, const AnimFillSource *source, const AnimFillSource *own,
              AnimMask **out_mask, GError **error)
{
  const AnimFillSource *colours = own && own->surface != source->surface ? own : NULL;
  AnimFillOptions options = fill->options;
  gboolean on_ink = FALSE;

  if (!anim_fill_find_touched (source, colours, &options, fill->points, out_mask, error))
    return FALSE;
  if (!*out_mask || (own && anim_pixel_difference (own->paper, source->paper) <= ANIM_SAME_COLOUR))
    return TRUE;
  if (!anim_fill_is_on_ink (source, *out_mask, options.growth, &on_ink, error))
    return FALSE;
  if (!on_ink)
    return TRUE;
  options.growth = 0;
  g_clear_pointer (out_mask, anim_mask_unref);
  return anim_fill_find_touched (source, colours, &options, fill->points, out_mask, error);
}

/* own is the drawing to be filled, or NULL. Also sets the paper of both; but unless the drawing is among what
 * is read, a lasso takes only its transparent parts for empty. */
static gboolean
find_regions (const AnimFill *fill, AnimFillSource *source, AnimFillSource *own, gboolean reads_own,
              AnimMask **out_mask, GError **error)
{
  g_autoptr (AnimMask) lasso =
      fill->encloses ? anim_mask_new_polygon (fill->points, FALSE,
                                              (AnimRect){ 0, 0, source->area.width, source->area.height })
                     : NULL;
  AnimPoint start;

  *out_mask = NULL;
  if (!find_paper (fill, lasso, source, error)
      || (own && (reads_own || !lasso) && !find_paper (fill, lasso, own, error)))
    return FALSE;
  if (lasso)
    return anim_fill_find_enclosed (source, own, &fill->options, lasso, out_mask, error);
  return fill->encloses || !find_start (source->area, fill, &start)
         || find_touched (fill, source, own, out_mask, error);
}

static gboolean
find_regions_at_cursor (AnimWork *work, const AnimFill *fill, AnimPixel *out_paper, AnimMask **out_mask,
                        GError **error)
{
  g_auto (AnimFillSource) source = { 0 };
  AnimCursor at = { work->at.frame, fill->reference == ANIM_READ_OWN ? work->at.layer : fill->reference };
  gboolean done =
      anim_fill_source_init (&source, work->doc, at, canvas_of (work->doc), ANIM_REFERENCES_NONE, error)
      && find_regions (fill, &source, NULL, FALSE, out_mask, error);

  *out_paper = source.paper;
  return done;
}

static gboolean
reaches_edge (AnimRect area, AnimMask *mask)
{
  return mask
         && anim_rect_count (
                anim_rect_intersect (mask->bounds, (AnimRect){ 1, 1, area.width - 2, area.height - 2 }))
                < anim_rect_count (mask->bounds);
}

typedef struct
{
  AnimWork *work;
  const AnimFill *fill;

  /* What a path meets at the cursor, if there are several drawings. */
  gboolean guarded, held_in;
  AnimPixel paper, colour; /* in the lines, and on the layer itself */
  GArray *strayed;         /* the frames of the drawings that are left out */
} Filling;

static gboolean
reads_target (const Filling *job, const AnimPaintTarget *target)
{
  return job->fill->reference == ANIM_READ_OWN || job->fill->reference == target->at.layer;
}

/* The canvas is taken to move with the layer, as the targets are. */
static gboolean
source_init_for (AnimFillSource *source, const Filling *job, const AnimPaintTarget *target, GError **error)
{
  AnimDoc *doc = job->work->doc;
  AnimPoint then = anim_doc_get_layer_origin (doc, target->at.layer, anim_doc_time_of (doc, target->at.frame));
  AnimPoint now =
      anim_doc_get_layer_origin (doc, target->at.layer, anim_doc_time_of (doc, job->work->at.frame));

  if (reads_target (job, target))
    {
      *source = (AnimFillSource){ anim_surface_ref (target->surface), target->canvas };
      return TRUE;
    }

  /* An auto-key that starts blank hides the drawing that was held. */
  g_autoptr (AnimDoc) keyed = anim_doc_put_surface (doc, target, target->surface, error);

  return keyed
         && anim_fill_source_init (source, keyed, (AnimCursor){ target->at.frame, job->fill->reference },
                                   anim_rect_shift (canvas_of (doc),
                                                    anim_nearest (then.x) - anim_nearest (now.x),
                                                    anim_nearest (then.y) - anim_nearest (now.y)),
                                   ANIM_REFERENCES_NONE, error);
}

static gboolean
reads_own_pixels (const Filling *job, const AnimPaintTarget *target)
{
  AnimPath path = anim_doc_find_path (job->work->doc, target->at.layer);

  for (int i = 0; i < path.length; i++)
    if (path.layers[i]->id == job->fill->reference)
      return TRUE;
  return job->fill->reference == ANIM_READ_OWN;
}

/* A drawing that is empty at the point, or has the new colour there, has nothing to lose. */
static gboolean
has_strayed (const Filling *job, const AnimFillSource *source, const AnimFillSource *own, AnimMask *mask)
{
  AnimDoc *doc = job->work->doc;

  if (anim_pixel_difference (source->paper, job->paper) > job->fill->options.tolerance * 255
      || (job->held_in && reaches_edge (source->area, mask)))
    return TRUE;
  return own->surface != source->surface && own->paper.a > 0
         && anim_pixel_difference (own->paper, job->colour) > ANIM_SAME_COLOUR
         && anim_pixel_difference (own->paper, anim_profile_pixel_from_srgb (doc->profile, job->fill->colour))
                > ANIM_SAME_COLOUR;
}

static AnimSurface *
fill_drawing (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  const Filling *job = data;
  AnimDoc *doc = job->work->doc;
  gboolean reads_own = reads_own_pixels (job, target);
  gboolean as_seen = target->through && !reads_target (job, target); /* the regions are found on the canvas */
  g_autoptr (GArray) points = anim_paint_target_locate_path (target, job->fill->points);
  AnimFill located = *job->fill;
  g_auto (AnimFillSource) own = { as_seen ? NULL : anim_surface_ref (target->surface), target->canvas };
  g_auto (AnimFillSource) source = { 0 };
  g_autoptr (AnimMask) mask = NULL;

  located.points = points;
  if (!source_init_for (&source, job, target, error)
      || (as_seen
          && !anim_fill_source_init (&own, doc, target->at, canvas_of (doc), ANIM_REFERENCES_NONE, error))
      || !find_regions (reads_target (job, target) ? &located : job->fill, &source, &own, reads_own, &mask,
                        error))
    return NULL;
  if (job->guarded && has_strayed (job, &source, &own, mask))
    {
      g_array_append_val (job->strayed, target->at.frame);
      return anim_surface_ref (target->surface);
    }
  if (!mask)
    return anim_surface_ref (target->surface);
  if (as_seen)
    {
      g_autoptr (AnimMask) seen = g_steal_pointer (&mask);

      mask = anim_paint_target_locate_mask (target, seen);
    }

  AnimRecolouring how = { own.paper, anim_profile_pixel_from_srgb (doc->profile, job->fill->colour),
                          job->fill->options.tolerance, job->fill->encloses && own.paper.a == 0 };

  if (!reads_own && !how.behind)
    return anim_paint_mask (target, how.to, mask, TRUE, progress, error);
  return anim_recolour_region (target, how, mask, progress, error);
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

static char *
describe_strayed (AnimDoc *doc, GArray *frames)
{
  const int *frame = (const int *) frames->data;
  g_autoptr (GString) list = g_string_new (NULL);
  int count = 0;

  g_array_sort (frames, compare_frames);
  for (guint i = 0; i < frames->len; i++)
    if ((i == 0 || frame[i] != frame[i - 1]) && ++count <= MOST_NAMED)
      g_string_append_printf (list, "%s%d", i > 0 ? ", " : "", frame[i] + doc->first_number);
  if (count > MOST_NAMED)
    g_string_append_printf (list, ngettext (" and %d more", " and %d more", count - MOST_NAMED),
                            count - MOST_NAMED);
  return g_strdup_printf (
      ngettext ("Not filled: frame %s.\nThere the point is on another colour, or the outline is open.",
                "Not filled: frames %s.\nThere the point is on another colour, or the outline is open.", count),
      list->str);
}

static gboolean
look_at_cursor (Filling *job, GError **error)
{
  AnimWork *work = job->work;
  g_autoptr (AnimMask) here = NULL;
  AnimPoint start;

  if (!find_regions_at_cursor (work, job->fill, &job->paper, &here, error))
    return FALSE;
  job->held_in = !reaches_edge (canvas_of (work->doc), here);
  return !find_start (canvas_of (work->doc), job->fill, &start)
         || anim_doc_pick_pixel (work->doc, work->at, start, &job->colour, error);
}

AnimDoc *
anim_work_fill (AnimWork *work, gconstpointer fill, GError **error)
{
  g_autoptr (GArray) strayed = g_array_new (FALSE, FALSE, sizeof (int));
  Filling job = { work, fill, .strayed = strayed };

  job.guarded = work->targets->len > 1 && !job.fill->encloses;
  if (job.guarded && !look_at_cursor (&job, error))
    return NULL;

  AnimDoc *edited = anim_work_change_drawings (work, fill_drawing, &job, error);

  if (strayed->len > 0)
    work->notice = describe_strayed (work->doc, strayed);
  else if (edited == work->doc && job.fill->encloses)
    work->notice = g_strdup (_ ("Nothing new to fill is closed and wholly inside the lasso"));
  return edited;
}

AnimDoc *
anim_work_select_regions (AnimWork *work, gconstpointer fill, GError **error)
{
  g_autoptr (AnimMask) found = NULL;
  AnimPixel paper;

  if (!find_regions_at_cursor (work, fill, &paper, &found, error))
    return NULL;

  /* Adding it to itself makes it solid under the lines. */
  g_autoptr (AnimMask) solid = anim_mask_combine (found, found, ANIM_MASK_ADD);
  g_autoptr (AnimMask) selected =
      anim_mask_combine (work->doc->selected, solid, ((const AnimFill *) fill)->mode);

  return anim_doc_with_selected (work->doc, selected);
}
