#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define FIXED (1.0 / 4096)
#define BYTE (1.0 / 255)
#define DEGREES (180.0 / 1024)

#define STEPS(x, y, z) .steps[0] = (x), .steps[1] = (y), .steps[2] = (z)
#define PLACE 3, ANIM_SLOT_TRANSLATION, TRUE, -8, 8, STEPS (FIXED, -FIXED, FIXED)
#define ANGLES 3, ANIM_SLOT_ANGLES, FALSE, -5760, 5760, STEPS (-DEGREES, DEGREES, -DEGREES)
#define WHOLE(width, slot, lowest, highest) width, slot, FALSE, lowest, highest, STEPS (1, 1, 1)
#define SWITCH(slot) WHOLE (1, slot, 0, 0)

static const PsxType types[PSX_N_TYPES + 1] = {
  { "position", N_ ("Position"), PSX_ON_CAMERA, PLACE },
  { "rotation", N_ ("Rotation"), PSX_ON_CAMERA, ANGLES },
  { "position", N_ ("Position"), PSX_ON_OBJECT, PLACE },
  { "rotation", N_ ("Rotation"), PSX_ON_OBJECT, ANGLES },
  { "active", N_ ("Active"), PSX_ON_OBJECT, SWITCH (ANIM_SLOT_VISIBLE) },
  { "shown", N_ ("Visible"), PSX_ON_CANVAS, SWITCH (ANIM_SLOT_VISIBLE) },
  { "shown", N_ ("Visible"), PSX_ON_ELEMENT, SWITCH (ANIM_SLOT_VISIBLE) },
  { "progress", N_ ("Progress"), PSX_ON_ELEMENT, WHOLE (1, ANIM_SLOT_LEVEL, 0, 100) },
  { "position", N_ ("Position"), PSX_ON_ELEMENT, WHOLE (2, ANIM_SLOT_TRANSLATION, G_MININT16, G_MAXINT16) },
  { "color", N_ ("Colour"), PSX_ON_ELEMENT, WHOLE (3, ANIM_SLOT_COLOUR, 0, 255) },
  { "h", N_ ("Projection Distance"), PSX_ON_CAMERA, WHOLE (1, ANIM_SLOT_LENS, 1, 1024) },
  { "rumble", N_ ("Rumble"), PSX_ON_SMALL_MOTOR, SWITCH (ANIM_SLOT_LEVEL) },
  { "rumble", N_ ("Rumble"), PSX_ON_LARGE_MOTOR, WHOLE (1, ANIM_SLOT_LEVEL, 0, 255) },
  { "uv_offset", N_ ("Texture Offset"), PSX_ON_OBJECT, WHOLE (2, ANIM_SLOT_NONE, 0, 255) },
  { "position", N_ ("Position"), PSX_ON_LIGHT, PLACE },
  { "color", N_ ("Colour"), PSX_ON_LIGHT, 3, ANIM_SLOT_COLOUR, FALSE, 0, 1, STEPS (BYTE, BYTE, BYTE) },
  { "intensity", N_ ("Intensity"), PSX_ON_LIGHT, 1, ANIM_SLOT_NONE, FALSE, -8, 8, { FIXED } },
  { "radius", N_ ("Radius"), PSX_ON_LIGHT, 1, ANIM_SLOT_NONE, TRUE, -8, 8, { FIXED } },
  { "enabled", N_ ("Enabled"), PSX_ON_LIGHT, SWITCH (ANIM_SLOT_VISIBLE) },
  { "value", N_ ("Value"), PSX_ON_UNKNOWN, WHOLE (3, ANIM_SLOT_NONE, -FLT_MAX, FLT_MAX) },
};

const PsxType *
psx_type_get (int type)
{
  return &types[psx_type_is_known (type) ? type : PSX_N_TYPES];
}

char *
psx_track_dup_target (const PsxTrack *track)
{
  PsxTarget target = psx_type_get (track->type)->target;

  if (target == PSX_ON_ELEMENT)
    return g_strconcat (track->canvas, "/", track->element, NULL);
  if (target == PSX_ON_CANVAS)
    return g_strdup (track->canvas);
  return g_strdup (target == PSX_ON_OBJECT || target >= PSX_ON_LIGHT ? track->object : "");
}

int
psx_name_measure (const char *name)
{
  int length = 0;

  for (const char *at = name; *at; at = g_utf8_next_char (at))
    length += g_utf8_get_char (at) > 0xffff ? 2 : 1;
  return length;
}

static void
track_clear (gpointer track)
{
  g_array_unref (((PsxTrack *) track)->keys);
}

PsxClip *
psx_clip_new (gboolean is_cutscene)
{
  PsxClip *clip = g_new (PsxClip, 1);

  *clip =
      (PsxClip){ is_cutscene, "", .tracks = g_array_new (FALSE, FALSE, sizeof (PsxTrack)),
                 .events = g_array_new (FALSE, FALSE, sizeof (PsxEvent)), .words = g_string_chunk_new (256) };
  g_array_set_clear_func (clip->tracks, track_clear);
  return clip;
}

void
psx_clip_free (PsxClip *clip)
{
  g_array_unref (clip->tracks);
  g_array_unref (clip->events);
  g_string_chunk_free (clip->words);
  g_free (clip);
}

const char *
psx_clip_keep (PsxClip *clip, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_string_chunk_insert_const (clip->words, valid);
}

PsxTrack *
psx_clip_add_track (PsxClip *clip, int type)
{
  PsxTrack track = { type, "", "", "", .keys = g_array_new (FALSE, FALSE, sizeof (PsxKey)) };

  g_array_append_val (clip->tracks, track);
  return &g_array_index (clip->tracks, PsxTrack, clip->tracks->len - 1);
}

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const PsxKey *a = first;
  const PsxKey *b = second;

  return (a->frame > b->frame) - (a->frame < b->frame);
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const PsxEvent *a = first;
  const PsxEvent *b = second;

  return (a->frame > b->frame) - (a->frame < b->frame);
}

void
psx_clip_sort (PsxClip *clip)
{
  for (guint i = 0; i < clip->tracks->len; i++)
    g_array_sort (g_array_index (clip->tracks, PsxTrack, i).keys, compare_keys);
  g_array_sort (clip->events, compare_events);
}

PsxFile *
psx_file_new (void)
{
  PsxFile *file = g_new0 (PsxFile, 1);

  file->clips = g_ptr_array_new_with_free_func ((GDestroyNotify) psx_clip_free);
  file->blanks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  return file;
}

void
psx_file_free (gpointer data)
{
  PsxFile *file = data;

  g_ptr_array_unref (file->blanks);
  g_ptr_array_unref (file->clips);
  g_clear_pointer (&file->tree, anim_literal_tree_free);
  g_free (file);
}
