#include "media/video-reader.h"

#include "base/budget.h"
#include "base/error.h"
#include "media/travel.h"

#include <libavutil/imgutils.h>

#define LEAST_PICTURES 4
#define MOST_PICTURES 240

/* Going forwards a picture costs one decoding whenever it is done, so few are kept. Going backwards, each batch
 * costs the whole way from a key frame. */
#define PICTURES_AHEAD 6
#define PICTURES_BEHIND 24
#define INTRA_BATCH 6

/* A reader is closed after this many pictures from each of the others, with none from it. */
#define PATIENCE 48

/* Far more than times lose in arithmetic, and far less than any tick. */
#define SLACK 1e-7

struct AnimVideoReader
{
  AnimExtra extra;
  char *path;
  AnimRate rate;

  GMutex decoding; /* held across the disk; guards the two below */
  AnimVideoDecoder *decoder;
  gboolean careful; /* no picture is passed over, since that has hidden one that was wanted */

  /* Guarded by readers.lock, which never is. */
  AnimVideoTraits traits; /* all zeros until it has been opened */
  GArray *pictures;       /* AnimVideoPicture, in order */
  gsize picture_bytes;
  AnimTravel travel;
  int n_waiting; /* for the decoder, so that reading ahead gives way */
  gboolean is_ahead_queued;
  guint64 last_turn;
  GList link; /* in readers.open while its data is set */
};

static struct
{
  GMutex lock;
  GQueue open; /* least recently used first */
  guint64 turn;
} readers;

static AnimVideoPicture *
picture_at (AnimVideoReader *self, guint index)
{
  return &g_array_index (self->pictures, AnimVideoPicture, index);
}

static double
frame_length (const AnimVideoReader *self)
{
  return (double) self->rate.den / self->rate.num;
}

static int
capacity_locked (const AnimVideoReader *self)
{
  gsize count =
      anim_budget_get (ANIM_SHARE_VIDEO) / MAX (readers.open.length, 1) / MAX (self->picture_bytes, 1);

  if (!anim_travel_goes_back (&self->travel))
    count = MIN (count, MAX (self->pictures->len - 1, PICTURES_AHEAD + PICTURES_BEHIND));
  return (int) CLAMP (count, LEAST_PICTURES, MOST_PICTURES);
}

/* In seconds. Two must fit: the one being shown, and the one being decoded. */
static double
batch_locked (const AnimVideoReader *self)
{
  gsize count =
      anim_budget_get (ANIM_SHARE_VIDEO) / MAX (readers.open.length, 1) / MAX (self->picture_bytes, 1);
  int half = ((int) CLAMP (count, LEAST_PICTURES, MOST_PICTURES) - 3) / 2;

  return (self->traits.intra ? MIN (half, INTRA_BATCH) : half) * frame_length (self);
}

/* The index of the first that ends after the time. */
static guint
search_locked (AnimVideoReader *self, double time)
{
  guint index = 0;

  while (index < self->pictures->len && picture_at (self, index)->end <= time)
    index++;
  return index;
}

static const AnimVideoPicture *
find_locked (AnimVideoReader *self, double time)
{
  guint index = search_locked (self, time);

  return index < self->pictures->len && picture_at (self, index)->start <= time ? picture_at (self, index)
                                                                                : NULL;
}

/* Drops those furthest from the last one asked for, counting what has been left behind as further. */
static void
trim_locked (AnimVideoReader *self, int capacity)
{
  const double bias = anim_travel_goes_back (&self->travel) ? 1.0 / 16 : 2;

  while ((int) self->pictures->len > capacity)
    {
      double before = self->travel.place - picture_at (self, 0)->end;
      double after = picture_at (self, self->pictures->len - 1)->start - self->travel.place;

      g_array_remove_index (self->pictures, before * bias > after ? 0 : self->pictures->len - 1);
    }
}

static void
keep_locked (AnimVideoReader *self, AnimVideoPicture picture)
{
  const AVFrame *frame = picture.frame;

  if (!self->link.data || find_locked (self, picture.start))
    {
      av_frame_free (&picture.frame);
      return;
    }
  self->picture_bytes =
      (gsize) MAX (av_image_get_buffer_size (frame->format, frame->width, frame->height, 64), 1);
  g_array_insert_val (self->pictures, search_locked (self, picture.start), picture);
  trim_locked (self, capacity_locked (self));
}

/* The caller holds self->decoding. */
static gboolean
open_decoder (AnimVideoReader *self, GError **error)
{
  if (self->decoder)
    return TRUE;
  self->decoder = anim_video_decoder_new (self->path, self->rate, 0, error);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&readers.lock);

  if (self->decoder)
    self->traits = *anim_video_decoder_get_traits (self->decoder);
  return self->decoder != NULL;
}

/* Decodes one picture on the way to a time, and keeps it unless it ends before from. If it is the one for that
 * time, out_picture gets it too. The caller holds self->decoding. */
static gboolean
step (AnimVideoReader *self, double from, double time, AnimVideoPicture *out_picture, GError **error)
{
  AnimVideoPicture picture;

  if (!open_decoder (self, error))
    return FALSE;
  if (!anim_video_decoder_is_near (self->decoder, time)
      && !anim_video_decoder_seek (self->decoder, self->traits.intra ? fmax (from, 0) : time, error))
    return FALSE;
  if (!anim_video_decoder_read (self->decoder, self->careful ? -INFINITY : from, &picture, error))
    return FALSE;
  self->careful |= !picture.frame && picture.end > time;
  if (!picture.frame)
    return TRUE;
  if (picture.end > time)
    {
      *out_picture = picture;
      out_picture->frame = av_frame_clone (picture.frame);
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&readers.lock);

  keep_locked (self, picture);
  return TRUE;
}

/* The nearest time in the direction of travel that has no picture yet, if it is time to decode it. */
static gboolean
find_gap_locked (AnimVideoReader *self, double *out_from, double *out_time)
{
  const AnimVideoPicture *picture = find_locked (self, self->travel.place);
  gboolean back = anim_travel_goes_back (&self->travel);
  double reach = back ? batch_locked (self) : 0;

  if (anim_travel_goes_on (&self->travel))
    reach = MIN (PICTURES_AHEAD, capacity_locked (self) / 4) * frame_length (self);
  if (!picture || self->n_waiting > 0)
    return FALSE;
  for (; picture; picture = find_locked (self, *out_time))
    {
      *out_time = back ? picture->start - SLACK : picture->end;
      if (*out_time < 0 || fabs (*out_time - self->travel.place) >= reach)
        return FALSE;
    }
  *out_from = back ? *out_time - reach : *out_time;
  return TRUE;
}

static gboolean
is_needed_elsewhere (AnimVideoReader *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&readers.lock);

  return self->n_waiting > 0 || !self->link.data || anim_travel_is_over ();
}

/* A failure is left for whoever asks for that picture. */
static gboolean
fill_gap (AnimVideoReader *self, double from, double time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->decoding);
  AnimVideoPicture picture = { 0 };

  while (!picture.frame)
    if (is_needed_elsewhere (self) || !step (self, from, time, &picture, NULL))
      return FALSE;
  av_frame_free (&picture.frame);
  return TRUE;
}

static void
read_ahead (gpointer data)
{
  AnimVideoReader *self = data;
  double from = 0;
  double time = 0;

  g_mutex_lock (&readers.lock);
  for (gboolean kept = TRUE; kept && find_gap_locked (self, &from, &time);)
    {
      g_mutex_unlock (&readers.lock);
      kept = fill_gap (self, from, time);
      g_mutex_lock (&readers.lock);
      kept = kept && find_locked (self, time);
    }
  self->is_ahead_queued = FALSE;
  g_mutex_unlock (&readers.lock);
  anim_extra_unref (&self->extra);
}

static void
unlist_locked (AnimVideoReader *self)
{
  if (self->link.data)
    g_queue_unlink (&readers.open, &self->link);
  self->link.data = NULL;
}

/* Moves to a time, and has the others make room. Gives a decoder that is no longer wanted, or NULL. */
static AnimVideoDecoder *
take_turn_locked (AnimVideoReader *self, double time)
{
  AnimVideoDecoder *unwanted = NULL;

  anim_travel_move (&self->travel, time);
  unlist_locked (self);
  self->link.data = self;
  self->last_turn = ++readers.turn;
  g_queue_push_tail_link (&readers.open, &self->link);

  AnimVideoReader *oldest = readers.open.head->data;

  if (readers.turn - oldest->last_turn > (guint64) PATIENCE * readers.open.length
      && g_mutex_trylock (&oldest->decoding))
    {
      unwanted = g_steal_pointer (&oldest->decoder);
      g_mutex_unlock (&oldest->decoding);
      trim_locked (oldest, 0);
      unlist_locked (oldest);
    }
  for (const GList *link = readers.open.head; link != &self->link; link = link->next)
    trim_locked (link->data, capacity_locked (link->data));
  return unwanted;
}

static gboolean
recall_locked (AnimVideoReader *self, double time, AnimVideoPicture *out_picture)
{
  const AnimVideoPicture *kept = find_locked (self, time);

  if (!kept)
    return FALSE;
  *out_picture = *kept;
  out_picture->frame = av_frame_clone (kept->frame);
  return TRUE;
}

static gboolean
decode (AnimVideoReader *self, double time, AnimVideoPicture *out_picture, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->decoding);

  g_mutex_lock (&readers.lock);
  recall_locked (self, time, out_picture); /* another thread may have decoded it meanwhile */

  /* Threads that share an export ask a little out of order, and animators flip. */
  double from =
      time - (self->travel.last_move < 0 && !anim_travel_has_jumped (&self->travel) ? batch_locked (self) : 0);

  if (!self->traits.intra)
    from -= 2 * frame_length (self);
  g_mutex_unlock (&readers.lock);
  while (!out_picture->frame)
    if (!step (self, from, time, out_picture, error))
      return FALSE;
  return TRUE;
}

gboolean
anim_video_reader_read (AnimVideoReader *reader, double time, AnimVideoPicture *out_picture, GError **error)
{
  time = fmax (time, 0) + SLACK;
  *out_picture = (AnimVideoPicture){ 0 };
  g_mutex_lock (&readers.lock);

  g_autoptr (AnimVideoDecoder) unwanted = take_turn_locked (reader, time);
  gboolean found = recall_locked (reader, time, out_picture);

  if (!found)
    {
      reader->n_waiting++;
      g_mutex_unlock (&readers.lock);
      found = decode (reader, time, out_picture, error);
      g_mutex_lock (&readers.lock);
      reader->n_waiting--;
    }
  if (found && !reader->is_ahead_queued && find_gap_locked (reader, &(double){ 0 }, &(double){ 0 }))
    {
      reader->is_ahead_queued = TRUE;
      anim_travel_start_task (read_ahead, anim_extra_ref (&reader->extra));
    }
  g_mutex_unlock (&readers.lock);
  if (!found)
    anim_error_name_file (error, reader->path);
  return found;
}

gboolean
anim_video_reader_read_traits (AnimVideoReader *reader, AnimVideoTraits *out_traits, GError **error)
{
  g_mutex_lock (&readers.lock);
  *out_traits = reader->traits;
  g_mutex_unlock (&readers.lock);
  if (out_traits->width > 0)
    return TRUE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reader->decoding);
  gboolean opened = open_decoder (reader, error);

  *out_traits = reader->traits;
  if (!opened)
    anim_error_name_file (error, reader->path);
  return opened;
}

static void
picture_clear (gpointer picture)
{
  av_frame_free (&((AnimVideoPicture *) picture)->frame);
}

static void
reader_clear (gpointer data)
{
  AnimVideoReader *self = data;

  g_mutex_lock (&readers.lock);
  unlist_locked (self);
  g_mutex_unlock (&readers.lock);
  g_clear_pointer (&self->decoder, anim_video_decoder_free);
  g_array_unref (self->pictures);
  g_mutex_clear (&self->decoding);
  g_free (self->path);
}

AnimVideoReader *
anim_video_reader_new (const char *path, AnimRate rate)
{
  AnimVideoReader *self = g_atomic_rc_box_new (AnimVideoReader);

  *self = (AnimVideoReader){
    { reader_clear }, g_strdup (path), rate, .pictures = g_array_new (FALSE, FALSE, sizeof (AnimVideoPicture))
  };
  g_array_set_clear_func (self->pictures, picture_clear);
  g_mutex_init (&self->decoding);
  return self;
}
