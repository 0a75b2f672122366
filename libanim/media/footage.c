#include "media/footage.h"

#include "base/error.h"
#include "base/identity.h"
#include "media/sequence.h"
#include "media/travel.h"
#include "media/video-reader.h"

#include <glib/gi18n-lib.h>

#define PICTURES_AHEAD 3

/* How long a video's last picture may stay on after its time, before the rest counts as missing. */
#define OVERSTAY_SECONDS 0.5

typedef struct
{
  AnimExtra extra;
  AnimSequence *sequence;

  GMutex lock;      /* guards the rest */
  GPtrArray *files; /* of the pictures that have been shown; never the first, which holds this */
  AnimTravel travel;
  int n_ahead; /* being read */
} Pictures;

typedef struct
{
  Pictures *pictures;
  AnimLinkedFile *file;
  AnimProfile *profile;
} Ahead;

static gint64
frame_of (const AnimFootage *footage)
{
  return (gint64) floor (footage->time * footage->facts.rate.num / footage->facts.rate.den + 1e-5);
}

guint64
anim_footage_get_key (const AnimFootage *footage)
{
  guint64 key =
      anim_key_mix (anim_linked_file_get_version (footage->file),
                    anim_conversion_get_serial (anim_profile_get_conversion_to_srgb (footage->profile)));

  key = anim_key_mix (key, footage->facts.type);
  if (footage->facts.type == ANIM_MEDIA_VIDEO)
    return anim_key_mix (anim_key_mix (key, footage->forgiving), (guint64) llround (footage->time * 1e7));
  return anim_key_mix (key, footage->facts.type == ANIM_MEDIA_SEQUENCE ? (guint64) frame_of (footage) : 0);
}

static void
file_unref (gpointer file)
{
  if (file)
    anim_linked_file_unref (file);
}

static void
pictures_clear (gpointer data)
{
  Pictures *self = data;

  anim_sequence_free (self->sequence);
  g_ptr_array_unref (self->files);
  g_mutex_clear (&self->lock);
}

static AnimExtra *
provide_pictures (const AnimFootage *footage, GError **error)
{
  guint64 key = anim_key_mix (footage->viewer, ANIM_MEDIA_SEQUENCE);
  AnimExtra *kept = anim_linked_file_find_extra (footage->file, key);
  AnimSequence *sequence =
      kept ? NULL : anim_sequence_find (anim_linked_file_get_path (footage->file), FALSE, error);

  if (!sequence)
    return kept;

  Pictures *self = g_atomic_rc_box_new (Pictures);

  *self = (Pictures){ { pictures_clear }, sequence, .files = g_ptr_array_new_with_free_func (file_unref) };
  g_ptr_array_set_size (self->files, (int) sequence->pictures->len);
  g_mutex_init (&self->lock);
  return anim_linked_file_keep_extra (footage->file, key, &self->extra);
}

static AnimLinkedFile *
ref_picture_locked (Pictures *self, guint index)
{
  g_autofree char *path = anim_sequence_dup_path (self->sequence, index);
  AnimLinkedFile *file = anim_linked_file_new (path);

  if (index > 0 && !self->files->pdata[index])
    self->files->pdata[index] = anim_linked_file_ref (file);
  return file;
}

static void
read_ahead (gpointer data)
{
  g_autofree Ahead *job = data;
  g_autoptr (AnimSurface) surface =
      anim_travel_is_over () ? NULL : anim_linked_file_read (job->file, job->profile, NULL);

  g_mutex_lock (&job->pictures->lock);
  job->pictures->n_ahead--;
  g_mutex_unlock (&job->pictures->lock);
  g_clear_pointer (&job->profile, anim_profile_unref);
  anim_linked_file_unref (job->file);
  anim_extra_unref (&job->pictures->extra);
}

static void
move_locked (Pictures *self, const AnimFootage *footage, guint index)
{
  gboolean moves = footage->time != self->travel.place;

  anim_travel_move (&self->travel, footage->time);

  int direction = anim_travel_goes_on (&self->travel) - anim_travel_goes_back (&self->travel);

  for (int i = 1; moves && direction != 0 && i <= PICTURES_AHEAD && self->n_ahead <= PICTURES_AHEAD; i++)
    {
      guint next = index + (guint) (i * direction);

      if (next >= self->files->len)
        break;

      Ahead job = { (Pictures *) anim_extra_ref (&self->extra), ref_picture_locked (self, next),
                    anim_profile_ref (footage->profile) };

      self->n_ahead++;
      anim_travel_start_task (read_ahead, g_memdup2 (&job, sizeof job));
    }
}

/* The file of a still, or of a sequence's picture. */
static AnimLinkedFile *
ref_picture (const AnimFootage *footage, gboolean is_shown, GError **error)
{
  if (footage->facts.type != ANIM_MEDIA_SEQUENCE)
    return anim_linked_file_ref (footage->file);

  g_autoptr (AnimExtra) extra = provide_pictures (footage, error);
  Pictures *self = (Pictures *) extra;

  if (!self)
    return NULL;
  if (frame_of (footage) >= anim_sequence_count_frames (self->sequence))
    {
      g_autofree char *last = anim_sequence_dup_path (self->sequence, self->files->len - 1);

      anim_fail (error, ANIM_ERROR_IO, _ ("The pictures after this one are missing"));
      anim_error_name_file (error, last);
      return NULL;
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint index = anim_sequence_find_picture (self->sequence, frame_of (footage));

  if (is_shown)
    move_locked (self, footage, index);
  return ref_picture_locked (self, index);
}

static AnimExtra *
provide_reader (const AnimFootage *footage)
{
  guint64 key = anim_key_mix (footage->viewer, ANIM_MEDIA_VIDEO);
  AnimExtra *kept = anim_linked_file_find_extra (footage->file, key);

  if (kept)
    return kept;
  anim_linked_file_check (footage->file);
  return anim_linked_file_keep_extra (
      footage->file, key,
      (AnimExtra *) anim_video_reader_new (anim_linked_file_get_path (footage->file), footage->facts.rate));
}

gboolean
anim_footage_measure (const AnimFootage *footage, AnimPictureSize *out_size, guint64 *out_key, GError **error)
{
  *out_key = 0;
  if (footage->facts.type == ANIM_MEDIA_VIDEO)
    {
      g_autoptr (AnimExtra) reader = provide_reader (footage);
      AnimVideoTraits traits;
      gboolean done = anim_video_reader_read_traits ((AnimVideoReader *) reader, &traits, error);

      *out_size = (AnimPictureSize){ traits.width, traits.height };
      return done;
    }

  g_autoptr (AnimLinkedFile) file = ref_picture (footage, TRUE, error);

  if (file && file != footage->file)
    anim_linked_file_check (file);
  *out_key = file ? anim_linked_file_get_version (file) : 0;
  return file && anim_linked_file_measure (file, footage->profile, out_size, error);
}

static AnimFramePixels *
read_video (const AnimFootage *footage, AnimRect wanted, GError **error)
{
  g_autoptr (AnimExtra) reader = provide_reader (footage);
  AnimVideoTraits traits;
  AnimVideoPicture picture;
  AnimFramePixels *pixels = NULL;

  if (!anim_video_reader_read_traits ((AnimVideoReader *) reader, &traits, error)
      || !anim_video_reader_read ((AnimVideoReader *) reader, footage->time, &picture, error))
    return NULL;
  if (!footage->forgiving && picture.damaged)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The video is damaged near %.2f s"), picture.start);
  else if (!footage->forgiving && isinf (picture.end) && footage->time > picture.due + OVERSTAY_SECONDS)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The video is cut short at %.2f s"), picture.due);
  else
    pixels = anim_frame_pixels_new (picture.frame, (AnimPictureTags){ traits.orientation }, wanted,
                                    footage->profile, error);
  av_frame_free (&picture.frame);
  if (!pixels)
    anim_error_name_file (error, anim_linked_file_get_path (footage->file));
  return pixels;
}

gboolean
anim_footage_read (const AnimFootage *footage, AnimRect wanted, AnimFootagePicture *out_picture, GError **error)
{
  *out_picture = (AnimFootagePicture){ 0 };
  if (footage->facts.type == ANIM_MEDIA_VIDEO)
    {
      out_picture->pixels = read_video (footage, wanted, error);
      return out_picture->pixels != NULL;
    }

  g_autoptr (AnimLinkedFile) file = ref_picture (footage, FALSE, error);

  out_picture->surface = file ? anim_linked_file_read (file, footage->profile, error) : NULL;
  return out_picture->surface != NULL;
}
