/* The limits of the exporter and the engine, checked on each clip as it would be written. */
#include "io/clips/lint.h"
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define MOST_SKIN_EVENTS 16
#define MOST_AUDIO_EVENTS 64

typedef struct
{
  AnimLint *lint;
  const PsxClip *clip;
  int index;

  /* Of the track that is being checked. */
  const PsxTrack *track;
  const char *subject, *what;
} Check;

static AnimSpot
spot_of (const Check *check, const int *frame)
{
  return (AnimSpot){ check->index, check->track ? check->track->node : -1,
                     check->track ? check->track->channel : -1,
                     frame ? *frame - anim_library_get_clip (check->lint->library, check->index)->first_number
                           : -1 };
}

static void
check_range (const Check *check, const PsxKey *key)
{
  const PsxType *type = psx_type_get (check->track->type);
  double scale = type->is_length ? check->lint->library->source->options.values[ANIM_CLIP_GTE_SCALE] : 1;

  for (int c = 0; c < type->width && !psx_type_is_switch (type); c++)
    if (key->value[c] < type->lowest * scale || key->value[c] > type->highest * scale)
      anim_lint_report (
          check->lint, "P10", ANIM_LEVEL_WARNING, check->subject, spot_of (check, &key->frame),
          type->is_length
              ? _ ("%s is %g at frame %d, and the game clamps it. Keep it from %g to %g, or raise the "
                   "scene’s GTE scaling")
              : _ ("%s is %g at frame %d, and the game clamps it. Keep it from %g to %g"),
          check->what, key->value[c], key->frame, type->lowest * scale, type->highest * scale);
}

static void
check_key (const Check *check, guint index)
{
  const PsxKey *key = &g_array_index (check->track->keys, PsxKey, index);
  AnimSpot spot = spot_of (check, &key->frame);

  if (index == PSX_MAX_KEYS)
    anim_lint_report (
        check->lint, "P04", ANIM_LEVEL_ERROR, check->subject, spot,
        _ ("%s takes %u keys, and the game keeps only the first %d. Delete some, or use the game’s own "
           "easings on whole frames"),
        check->what, check->track->keys->len, PSX_MAX_KEYS);
  if (key->frame < 0 || key->frame > PSX_MAX_FRAME)
    anim_lint_report (
        check->lint, "P07", ANIM_LEVEL_ERROR, check->subject, spot,
        _ ("%s has a key at frame %d, which the game wraps round. Move it to a frame from 0 to %d"),
        check->what, key->frame, PSX_MAX_FRAME);
  if (key->frame > check->clip->duration && key->frame <= PSX_MAX_FRAME)
    anim_lint_report (
        check->lint, "P08", ANIM_LEVEL_WARNING, check->subject, spot,
        _ ("%s has a key at frame %d, after the clip ends at %d. Move the key, or lengthen the clip"),
        check->what, key->frame, check->clip->duration);
  if (index > 0 && key[-1].frame == key->frame)
    anim_lint_report (
        check->lint, "P09", ANIM_LEVEL_WARNING, check->subject, spot,
        _ ("%s has two keys at frame %d, which the game takes in either order. Move or delete one"),
        check->what, key->frame);
  if (key->mode < 0 || key->mode >= PSX_N_MODES)
    anim_lint_report (
        check->lint, "P12", ANIM_LEVEL_WARNING, check->subject, spot,
        _ ("%s has the unknown mode %d at frame %d, which plays as linear. Change any of its keys to "
           "have a known mode written"),
        check->what, key->mode, key->frame);
  check_range (check, key);
}

static void
check_target (const Check *check)
{
  const PsxTrack *track = check->track;
  PsxTarget kind = psx_type_get (track->type)->target;
  g_autofree char *target = psx_track_dup_target (track);

  if (kind == PSX_ON_CAMERA && !check->clip->is_cutscene)
    anim_lint_report (
        check->lint, "P06", ANIM_LEVEL_ERROR, check->subject, spot_of (check, NULL),
        _ ("%s is in an animation, and only cutscenes move the camera. Delete its keys, or make the clip "
           "a cutscene in Unity"),
        check->what);
  if (kind != PSX_ON_OBJECT && kind != PSX_ON_CANVAS && kind != PSX_ON_ELEMENT)
    return;
  if (!*target || (kind == PSX_ON_ELEMENT && (!*track->canvas || !*track->element)))
    anim_lint_report (
        check->lint, "P11", ANIM_LEVEL_ERROR, check->subject, spot_of (check, NULL),
        _ ("%s lacks the name of its target, so it moves nothing. Choose a target in Unity, or delete "
           "its keys"),
        check->what);
  else if (psx_name_measure (target) > PSX_MAX_NAME)
    anim_lint_report (
        check->lint, "P11", ANIM_LEVEL_ERROR, check->subject, spot_of (check, NULL),
        _ ("%s has a target’s name that the game cuts to %d characters, and may then not find. Shorten "
           "the name in Unity"),
        check->what, PSX_MAX_NAME);
}

static void
check_track (Check check, guint index, GHashTable *seen)
{
  const PsxTrack *track = &g_array_index (check.clip->tracks, PsxTrack, index);
  const AnimNode *node = anim_rig_get_node (check.lint->library->source->rig, track->node);
  g_autofree char *subject = g_strdup_printf ("track %u", index);
  g_autofree char *what = anim_clip_dup_channel_name (check.lint->library, check.index, node, track->channel);

  check.track = track;
  check.subject = subject;
  check.what = what;
  check_target (&check);
  if (!psx_type_is_known (track->type))
    anim_lint_report (
        check.lint, "P12", ANIM_LEVEL_WARNING, subject, spot_of (&check, NULL),
        _ ("%s has the unknown track type %d, which the game ignores. Delete its keys, unless your "
           "engine is newer"),
        what, track->type);
  if (!g_hash_table_add (seen, g_strdup_printf ("%d %d", track->node, track->type)))
    anim_lint_report (
        check.lint, "P13", ANIM_LEVEL_WARNING, subject, spot_of (&check, NULL),
        _ ("%s repeats the type and target of an earlier track, and the later one wins. Delete the keys "
           "of one of them"),
        what);
  if (track->keys->len == 0)
    anim_lint_report (check.lint, "P14", ANIM_LEVEL_INFO, subject, spot_of (&check, NULL),
                      _ ("%s has no keys, so it does nothing. Add a key, or remove the track in Unity"), what);
  for (guint i = 0; i < track->keys->len; i++)
    check_key (&check, i);
}

static void
check_events (const Check *check, gboolean is_audio)
{
  const char *subject = is_audio ? "audio events" : "skin events";
  int most = is_audio ? MOST_AUDIO_EVENTS : MOST_SKIN_EVENTS;
  int count = 0;

  for (guint i = 0; i < check->clip->events->len; i++)
    {
      const PsxEvent *event = &g_array_index (check->clip->events, PsxEvent, i);
      g_autofree char *text = event->is_audio == is_audio ? psx_event_dup_text (event) : NULL;

      if (text && ++count == most + 1)
        anim_lint_report (
            check->lint, "P05", ANIM_LEVEL_ERROR, subject, spot_of (check, &event->frame),
            is_audio ? _ ("“%s” has more than %d audio events, and the game drops the rest. Delete some")
                     : _ ("“%s” has more than %d skin events, and the game drops the rest. Delete some"),
            check->clip->name, most);
      if (text && event->frame > check->clip->duration)
        anim_lint_report (
            check->lint, "P08", ANIM_LEVEL_WARNING, subject, spot_of (check, &event->frame),
            _ ("The event “%s” is at frame %d, after “%s” ends at %d. Move its marker, or lengthen the clip"),
            text, event->frame, check->clip->name, check->clip->duration);
      if (text && is_audio && (event->volume < 0 || event->volume > 128 || event->pan < 0 || event->pan > 127))
        anim_lint_report (
            check->lint, "P10", ANIM_LEVEL_WARNING, subject, spot_of (check, &event->frame),
            _ ("The event “%s” in “%s” is out of range. Keep its volume from 0 to 128, and its pan from 0 to 127"),
            text, check->clip->name);
    }
}

static void
check_name (const Check *check, GHashTable *names)
{
  const char *name = check->clip->name;
  gboolean is_new = g_hash_table_add (names, g_strdup_printf ("%d %s", check->clip->is_cutscene, name));

  if (!*name)
    anim_lint_report (check->lint, "P01", ANIM_LEVEL_ERROR, "clip", spot_of (check, NULL),
                      _ ("The clip has no name, so no script can play it. Name it in Unity"));
  else if (psx_name_measure (name) > PSX_MAX_NAME)
    anim_lint_report (check->lint, "P01", ANIM_LEVEL_ERROR, "clip", spot_of (check, NULL),
                      _ ("The game cuts the name “%s” to %d characters. Shorten it in Unity"), name,
                      PSX_MAX_NAME);
  else if (!is_new)
    anim_lint_report (check->lint, "P01", ANIM_LEVEL_ERROR, "clip", spot_of (check, NULL),
                      _ ("An earlier clip is also called “%s”, and only that one plays. Rename one in Unity"),
                      name);
}

static void
check_clip (const Check *check)
{
  const PsxClip *clip = check->clip;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (clip->duration < 1 || clip->duration > PSX_MAX_FRAME)
    anim_lint_report (
        check->lint, "P02", ANIM_LEVEL_ERROR, "clip", spot_of (check, NULL),
        _ ("“%s” ends at frame %d, which the game cannot play. End its range on a frame from 1 to %d"),
        clip->name, clip->duration, PSX_MAX_FRAME);
  if (clip->tracks->len > PSX_MAX_TRACKS)
    {
      const PsxTrack *extra = &g_array_index (clip->tracks, PsxTrack, PSX_MAX_TRACKS);

      anim_lint_report (
          check->lint, "P03", ANIM_LEVEL_ERROR, "clip",
          (AnimSpot){ check->index, extra->node, extra->channel, -1 },
          _ ("“%s” has %u tracks, and the game keeps only the first %d. Delete the keys of some, or split the clip"),
          clip->name, clip->tracks->len, PSX_MAX_TRACKS);
    }
  for (guint i = 0; i < clip->tracks->len; i++)
    check_track (*check, i, seen);
  check_events (check, FALSE);
  check_events (check, TRUE);
}

void
psx_lint (AnimLint *lint)
{
  const PsxFile *file = lint->library->source->own;
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < (int) file->clips->len; i++)
    {
      g_autoptr (PsxClip) clip = psx_clip_new_edited (&(AnimClipWriter){ lint->library, .notes = notes }, i);
      Check check = { lint, clip, i };

      check_name (&check, names);
      check_clip (&check);
    }
  for (int kind = 0; kind < 2; kind++)
    if (file->counts[kind] > PSX_MAX_CLIPS)
      anim_lint_report (
          lint, "P05", ANIM_LEVEL_ERROR, kind ? "cutscenes" : "animations", ANIM_NOWHERE,
          kind ? _ (
              "There are %d cutscenes, and a scene keeps only the first %d. List fewer in the Scene Exporter")
               : _ (
                   "There are %d animations, and a scene keeps only the first %d. List fewer in the Scene Exporter"),
          file->counts[kind], PSX_MAX_CLIPS);
}
