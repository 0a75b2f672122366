/* Reading the clips of a compiled scene. It is little-endian, and its offsets count from its start. */
#include "base/error.h"
#include "base/text.h"
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define OLDEST_VERSION 17
#define SKIN_EVENT_VERSION 19
#define LONGEST_NAME 1024

/* Offsets in the header. A table's own is four bytes after that of its count. */
enum
{
  VERSION = 2,
  LUA_COUNT = 4,
  OBJECT_COUNT = 6,
  AUDIO_COUNT = 64,
  CUTSCENE_COUNT = 84,
  ANIMATION_COUNT = 104,
  SKIN_COUNT = 112,
};

/* Sizes of records. */
enum
{
  ENTRY = 12,
  TRACK = 12,
  KEY = 8,
  EVENT = 8,
  AUDIO_ENTRY = 16,
  LUA_ENTRY = 8,
  OBJECT = 92,
  BONE_POSE = 24,
};

/* A read outside the file gives 0, and sets is_short. */
typedef struct
{
  AnimClipReader *reader;
  const guint8 *data;
  guint64 size, key_bytes;
  int version;
  gboolean is_short;
} Pack;

static guint64
get (Pack *pack, guint64 offset, guint bytes)
{
  guint64 value = 0;

  pack->is_short |= offset + bytes > pack->size;
  for (guint i = 0; i < bytes && offset + bytes <= pack->size; i++)
    value |= (guint64) pack->data[offset + i] << 8 * i;
  return value;
}

/* Of a table that has count records, which cannot then be absent. */
static guint64
get_table (Pack *pack, guint64 offset, guint64 count, guint record)
{
  guint64 table = get (pack, offset, 4);

  pack->is_short |= count > 0 && (table == 0 || table + count * record > pack->size);
  return table;
}

static const char *
get_text (Pack *pack, guint64 offset)
{
  gboolean ends =
      offset < pack->size && memchr (pack->data + offset, 0, MIN (pack->size - offset, LONGEST_NAME));

  pack->is_short |= !ends;
  return ends && offset > 0 ? (const char *) pack->data + offset : "";
}

/* 0 for a version that is not known. */
static guint
get_header_size (int version)
{
  static const guint8 sizes[] = { 112, 0, 120, 120, 128, 144, 144, 148, 156, 156, 156, 160, 0, 0, 172 };

  return version - OLDEST_VERSION < (int) G_N_ELEMENTS (sizes) ? sizes[version - OLDEST_VERSION] : 0;
}

gboolean
psx_pack_recognise (const char *path, const char *head, gsize size)
{
  return head && size >= 2 && memcmp (head, "SP", 2) == 0
         && ((size >= 4 && head[2] != 0 && head[3] == 0) || anim_path_has_extension (path, "splashpack"));
}

static void
name_target (Pack *pack, guint64 record, PsxClip *clip, PsxTrack *track)
{
  PsxTarget target = psx_type_get (track->type)->target;
  g_autofree char *name = g_strdup (get_text (pack, get (pack, record + 4, 4)));
  g_autofree char *light = g_strdup_printf ("Light %d", (int) get (pack, record + 3, 1));
  char *slash = target == PSX_ON_ELEMENT ? strchr (name, '/') : NULL;

  if (slash)
    {
      *slash = '\0';
      track->element = psx_clip_keep (clip, slash + 1);
    }
  if (target == PSX_ON_CANVAS || target == PSX_ON_ELEMENT)
    track->canvas = psx_clip_keep (clip, name);
  else
    track->object = psx_clip_keep (clip, target == PSX_ON_LIGHT && !*name ? light : name);
}

static void
read_track (Pack *pack, guint64 record, PsxClip *clip)
{
  int number = (int) get (pack, record, 1);
  const PsxType *type = psx_type_get (number);
  double scale = type->is_length ? pack->reader->source->options.values[ANIM_CLIP_GTE_SCALE] : 1;

  if (number == PSX_CAMERA_H && !clip->is_cutscene)
    {
      anim_clip_reader_warn (
          pack->reader,
          _ ("A projection distance track in the animation “%s” is skipped, since the exporter "
             "stores no values for it"),
          clip->name);
      return;
    }

  PsxTrack *track = psx_clip_add_track (clip, number);
  guint64 count = get (pack, record + 1, 1);
  guint64 keys = get_table (pack, record + 8, count, KEY);

  name_target (pack, record, clip, track);
  /* Tracks that shared their keys would let a small file ask for millions. */
  pack->key_bytes += count * KEY;
  pack->is_short |= pack->key_bytes > pack->size;
  for (guint64 at = keys; at < keys + count * KEY && !pack->is_short; at += KEY)
    {
      PsxKey key = { (int) get (pack, at, 2) & PSX_MAX_FRAME, (int) get (pack, at, 2) >> 13 };

      for (guint64 c = 0; c < (guint64) type->width; c++)
        key.value[c] = (gint16) get (pack, at + 2 + 2 * c, 2) * type->steps[c] * scale + 0.0;
      g_array_append_val (track->keys, key);
    }
}

/* The functions that find names work on a copy of the pack, since a name that is lost does no harm. They give
 * NULL then. */

static const char *
find_sound_name (Pack pack, guint64 index)
{
  guint64 table = get_table (&pack, AUDIO_COUNT + 4, index + 1, AUDIO_ENTRY);
  const char *name = get_text (&pack, get (&pack, table + index * AUDIO_ENTRY + 12, 4));

  return index < get (&pack, AUDIO_COUNT, 2) && !pack.is_short && *name ? name : NULL;
}

static guint64
get_skin_entry (Pack *pack, guint64 skin)
{
  pack->is_short |= skin >= MIN (get (pack, SKIN_COUNT, 2), PSX_MAX_CLIPS);
  return get_table (pack, SKIN_COUNT + 4, skin + 1, ENTRY) + skin * ENTRY;
}

static const char *
find_skin_name (Pack pack, guint64 skin)
{
  const char *name = get_text (&pack, get (&pack, get_skin_entry (&pack, skin) + 8, 4));

  return !pack.is_short && *name ? name : NULL;
}

static const char *
find_skin_clip_name (Pack pack, guint64 skin, guint64 index)
{
  guint64 header = get_header_size (pack.version);
  guint64 record = get_table (&pack, get_skin_entry (&pack, skin), 1, 4);
  guint64 object = get (&pack, record, 2);
  guint64 bones = get (&pack, record + 2, 1);
  guint64 polygons = get (&pack, header + LUA_ENTRY * get (&pack, LUA_COUNT, 2) + OBJECT * object + 52, 2);
  guint64 at = (record + 4 + 3 * polygons + 3) / 4 * 4;

  if (header == 0 || object >= get (&pack, OBJECT_COUNT, 2) || index >= get (&pack, record + 3, 1))
    return NULL;
  for (guint64 i = 0; i < index && !pack.is_short; i++)
    {
      at += 1 + strlen (get_text (&pack, at + 1)) + 3;
      at += at % 2;
      at += 2 + get (&pack, at, 2) * bones * BONE_POSE;
    }

  const char *name = get_text (&pack, at + 1);
  guint64 length = get (&pack, at, 1);

  return !pack.is_short && length > 0 && length <= strlen (name) && g_utf8_validate (name, -1, NULL) ? name
                                                                                                     : NULL;
}

static const char *
keep_name (Pack *pack, PsxClip *clip, const char *name, const char *stem, guint64 index)
{
  g_autofree char *made = g_strdup_printf ("%s_%d", stem, (int) index);

  if (!name)
    anim_clip_reader_warn (pack->reader, _ ("A name for an event of “%s” is not found, so it is called “%s”"),
                           clip->name, made);
  return psx_clip_keep (clip, name ? name : made);
}

static void
read_events (Pack *pack, guint64 count, guint64 place, gboolean is_audio, PsxClip *clip)
{
  guint64 table = get_table (pack, place, count, EVENT);

  for (guint64 at = table; at < table + count * EVENT && !pack->is_short; at += EVENT)
    {
      PsxEvent event = { is_audio, (int) get (pack, at, 2), "" };
      guint64 index = get (pack, at + 2, 1);
      guint64 second = get (pack, at + 3, 1);

      if (is_audio)
        {
          event.clip = keep_name (pack, clip, find_sound_name (*pack, index), "sound", index);
          event.volume = (int) second;
          event.pan = (int) get (pack, at + 4, 1);
        }
      else
        {
          event.object = keep_name (pack, clip, find_skin_name (*pack, index), "skin", index);
          event.clip = keep_name (pack, clip, find_skin_clip_name (*pack, index, second), "clip", second);
          event.loop = get (pack, at + 4, 1) != 0;
        }
      g_array_append_val (clip->events, event);
    }
}

static void
read_clip (Pack *pack, guint64 entry, PsxClip *clip)
{
  guint64 record = get_table (pack, entry, 1, 8);
  guint64 count = get (pack, record + 2, 1);
  guint64 tracks = get_table (pack, record + 4, count, TRACK);
  guint64 tail = record + (clip->is_cutscene ? 12 : 8);

  clip->name = psx_clip_keep (clip, get_text (pack, get (pack, entry + 8, 4)));
  clip->duration = (int) get (pack, record, 2);
  for (guint64 i = 0; i < count && !pack->is_short; i++)
    read_track (pack, tracks + i * TRACK, clip);
  if (clip->is_cutscene)
    read_events (pack, get (pack, record + 3, 1), record + 8, TRUE, clip);
  if (pack->version >= SKIN_EVENT_VERSION)
    read_events (pack, get (pack, tail, 1), tail + 4, FALSE, clip);
}

static gboolean
read_table (Pack *pack, gboolean is_cutscene, PsxFile *file, GError **error)
{
  guint64 place = is_cutscene ? CUTSCENE_COUNT : ANIMATION_COUNT;
  guint64 claimed = get (pack, place, 2);
  guint64 count = MIN (claimed, PSX_MAX_CLIPS);
  guint64 table = get_table (pack, place + 4, count, ENTRY);

  file->counts[is_cutscene] = (int) claimed;
  if (pack->is_short)
    return anim_fail (error, ANIM_ERROR_DAMAGED,
                      _ ("It is cut short or damaged: its list of clips is not within it"));
  if (claimed > count)
    anim_clip_reader_warn (pack->reader,
                           _ ("It counts %d clips of one kind, of which a pack holds only the first %d"),
                           (int) claimed, PSX_MAX_CLIPS);
  for (guint64 i = 0; i < count; i++)
    {
      PsxClip *clip = psx_clip_new (is_cutscene);

      g_ptr_array_add (file->clips, clip);
      read_clip (pack, table + i * ENTRY, clip);
      if (pack->is_short)
        return anim_fail (error, ANIM_ERROR_DAMAGED,
                          _ ("It is cut short or damaged: part of clip %u is not within it"), file->clips->len);
    }
  return TRUE;
}

gboolean
psx_pack_read (AnimClipReader *reader, GBytes *bytes, PsxFile *file, GError **error)
{
  Pack pack = { reader, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

  pack.version = (int) get (&pack, VERSION, 2);
  if (pack.is_short)
    return anim_fail (error, ANIM_ERROR_DAMAGED,
                      _ ("It is cut short or damaged: its list of clips is not within it"));
  if (pack.version < OLDEST_VERSION)
    return anim_fail (
        error, ANIM_ERROR_UNSUPPORTED,
        _ ("It is a splashpack of version %d, and the oldest that is read is %d. Export it again"),
        pack.version, OLDEST_VERSION);
  if (get_header_size (pack.version) == 0)
    anim_clip_reader_warn (reader, _ ("Version %d of splashpacks is not known, so it may be misread"),
                           pack.version);
  return read_table (&pack, TRUE, file, error) && read_table (&pack, FALSE, file, error);
}
