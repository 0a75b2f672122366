/* Writing assets: patches to one that was read, or a new one. */
#include "base/path.h"
#include "io/psx/psx-yaml.h"
#include "io/psx/psx.h"

#define ENVELOPE                                                                                               \
  "%%YAML 1.1\n"                                                                                               \
  "%%TAG !u! tag:unity3d.com,2011:\n"                                                                          \
  "--- !u!114 &11400000\n"                                                                                     \
  "MonoBehaviour:\n"                                                                                           \
  "  m_ObjectHideFlags: 0\n"                                                                                   \
  "  m_CorrespondingSourceObject: {fileID: 0}\n"                                                               \
  "  m_PrefabInstance: {fileID: 0}\n"                                                                          \
  "  m_PrefabAsset: {fileID: 0}\n"                                                                             \
  "  m_GameObject: {fileID: 0}\n"                                                                              \
  "  m_Enabled: 1\n"                                                                                           \
  "  m_EditorHideFlags: 0\n"                                                                                   \
  "  m_Script: {fileID: 11500000, guid: %s, type: 3}\n"                                                        \
  "  m_Name: %s\n"                                                                                             \
  "  m_EditorClassIdentifier: net.psxsplash.splashedit.Runtime::SplashEdit.RuntimeCode.%s"

static const char *const components[] = { "x", "y", "z" };

static void
append_name (GString *text, const char *field, const char *name)
{
  g_autofree char *scalar = psx_yaml_dup_scalar (name);

  g_string_append_printf (text, "\n%s: %s", field, scalar);
}

static void
append_value (GString *text, const PsxKey *key)
{
  for (int c = 0; c < 3; c++)
    {
      g_string_append_printf (text, "%s%s: ", c == 0 ? "{" : ", ", components[c]);
      anim_string_append_number (text, key->value[c], TRUE);
    }
  g_string_append_c (text, '}');
}

static char *
dup_key_lines (const PsxKey *key)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "Frame: %d\nValue: ", key->frame);
  append_value (text, key);
  g_string_append_printf (text, "\nInterp: %d", key->mode);
  return g_string_free (text, FALSE);
}

static char *
dup_event_lines (const PsxEvent *event)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "Frame: %d", event->frame);
  if (!event->is_audio)
    append_name (text, "TargetObjectName", event->object);
  append_name (text, "ClipName", event->clip);
  if (event->is_audio)
    g_string_append_printf (text, "\nVolume: %d\nPan: %d", event->volume, event->pan);
  else
    g_string_append_printf (text, "\nLoop: %d", event->loop);
  return g_string_free (text, FALSE);
}

static GArray *
list_keys (const PsxTrack *track)
{
  GArray *items = psx_yaml_items_new ();

  for (guint i = 0; i < track->keys->len; i++)
    {
      const PsxKey *key = &g_array_index (track->keys, PsxKey, i);

      g_array_append_vals (items, &(PsxYamlItem){ key->text, key->text ? NULL : dup_key_lines (key) }, 1);
    }
  return items;
}

static char *
dup_track_lines (const PsxTrack *track)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GArray) keys = list_keys (track);

  g_string_printf (text, "TrackType: %d", track->type);
  append_name (text, "ObjectName", track->light_field ? "" : track->object);
  append_name (text, "UICanvasName", track->canvas);
  append_name (text, "UIElementName", track->element);
  if (track->light_field)
    append_name (text, track->light_field, track->object);
  psx_yaml_append_list (g_string_append (text, "\nKeyframes:"), keys, 0);
  return g_string_free (text, FALSE);
}

static GArray *
list_tracks (const PsxClip *clip)
{
  GArray *items = psx_yaml_items_new ();

  for (guint i = 0; i < clip->tracks->len; i++)
    {
      const PsxTrack *track = &g_array_index (clip->tracks, PsxTrack, i);

      g_array_append_vals (items, &(PsxYamlItem){ track->text, track->text ? NULL : dup_track_lines (track) },
                           1);
    }
  return items;
}

static GArray *
list_events (const PsxClip *clip, gboolean is_audio)
{
  GArray *items = psx_yaml_items_new ();

  for (guint i = 0; i < clip->events->len; i++)
    {
      const PsxEvent *event = &g_array_index (clip->events, PsxEvent, i);

      if (event->is_audio == is_audio)
        g_array_append_vals (items, &(PsxYamlItem){ event->text, event->text ? NULL : dup_event_lines (event) },
                             1);
    }
  return items;
}

GBytes *
psx_asset_new (const PsxClip *clip, const char *path)
{
  g_autofree char *stem = anim_path_dup_display_stem (path);
  g_autofree char *file_name = psx_yaml_dup_scalar (stem);
  g_autofree char *name = psx_yaml_dup_scalar (clip->name);
  g_autoptr (GArray) tracks = list_tracks (clip);
  g_autoptr (GArray) sounds = list_events (clip, TRUE);
  g_autoptr (GArray) skins = list_events (clip, FALSE);
  GString *text = g_string_new (NULL);

  g_string_printf (text, ENVELOPE "\n  %s: %s\n  DurationFrames: %d", psx_script_guids[clip->is_cutscene],
                   file_name, psx_class_names[clip->is_cutscene], psx_name_fields[clip->is_cutscene], name,
                   clip->duration);
  psx_yaml_append_list (g_string_append (text, "\n  Tracks:"), tracks, 2);
  if (clip->is_cutscene)
    psx_yaml_append_list (g_string_append (text, "\n  AudioEvents:"), sounds, 2);
  psx_yaml_append_list (g_string_append (text, "\n  SkinAnimEvents:"), skins, 2);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

static void
patch_whole (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *field, int before, int now)
{
  char text[16];

  g_snprintf (text, sizeof text, "%d", now);
  if (now != before)
    psx_yaml_set (yaml, table, field, text);
}

static void
patch_name (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *field, const char *before,
            const char *now)
{
  g_autofree char *scalar = psx_yaml_dup_scalar (now);

  if (!g_str_equal (now, before))
    psx_yaml_set (yaml, table, field, scalar);
}

static void
patch_key (const PsxYamlPatch *yaml, const PsxKey *before, const PsxKey *now)
{
  const AnimLiteral *value = anim_literal_get (now->text, "Value");
  g_autoptr (GString) text = g_string_new (NULL);

  for (int c = 0; value && c < 3; c++)
    if ((float) now->value[c] != (float) before->value[c])
      {
        anim_string_append_number (g_string_truncate (text, 0), now->value[c], TRUE);
        psx_yaml_set (yaml, value, components[c], text->str);
      }
  if (!value)
    {
      append_value (text, now);
      psx_yaml_set (yaml, now->text, "Value", text->str);
    }
  patch_whole (yaml, now->text, "Frame", before->frame, now->frame);
  patch_whole (yaml, now->text, "Interp", before->mode, now->mode);
}

static void
patch_event (const PsxYamlPatch *yaml, const PsxEvent *before, const PsxEvent *now)
{
  patch_whole (yaml, now->text, "Frame", before->frame, now->frame);
  patch_name (yaml, now->text, "TargetObjectName", before->object, now->object);
  patch_name (yaml, now->text, "ClipName", before->clip, now->clip);
  patch_whole (yaml, now->text, "Loop", before->loop, now->loop);
  patch_whole (yaml, now->text, "Volume", before->volume, now->volume);
  patch_whole (yaml, now->text, "Pan", before->pan, now->pan);
}

/* Lends each PsxKey and PsxEvent by its text. */
static GHashTable *
index_records (const PsxClip *clip)
{
  GHashTable *records = g_hash_table_new (NULL, NULL);

  for (guint t = 0; t < clip->tracks->len; t++)
    {
      GArray *keys = g_array_index (clip->tracks, PsxTrack, t).keys;

      for (guint i = 0; i < keys->len; i++)
        g_hash_table_insert (records, (gpointer) g_array_index (keys, PsxKey, i).text,
                             &g_array_index (keys, PsxKey, i));
    }
  for (guint i = 0; i < clip->events->len; i++)
    g_hash_table_insert (records, (gpointer) g_array_index (clip->events, PsxEvent, i).text,
                         &g_array_index (clip->events, PsxEvent, i));
  return records;
}

static void
patch_track (const PsxYamlPatch *yaml, GHashTable *records, const PsxTrack *track)
{
  g_autoptr (GArray) keys = list_keys (track);

  for (guint i = 0; i < track->keys->len; i++)
    {
      const PsxKey *key = &g_array_index (track->keys, PsxKey, i);

      if (key->text)
        patch_key (yaml, g_hash_table_lookup (records, key->text), key);
    }
  psx_yaml_set_list (yaml, track->text, "Keyframes", keys);
}

/* From the inside out, and with new members last, since several things can be added after one line. */
static void
patch_clip (const PsxYamlPatch *yaml, const PsxClip *before, const PsxClip *now)
{
  static const char *const fields[] = { "Tracks", "AudioEvents", "SkinAnimEvents" };
  g_autoptr (GHashTable) records = index_records (before);
  g_autoptr (GArray) tracks = list_tracks (now);
  g_autoptr (GArray) sounds = list_events (now, TRUE);
  g_autoptr (GArray) skins = list_events (now, FALSE);
  GArray *lists[] = { tracks, now->is_cutscene ? sounds : NULL, skins };

  for (guint i = 0; i < now->tracks->len; i++)
    if (g_array_index (now->tracks, PsxTrack, i).is_edited && g_array_index (now->tracks, PsxTrack, i).text)
      patch_track (yaml, records, &g_array_index (now->tracks, PsxTrack, i));
  for (guint i = 0; i < now->events->len; i++)
    {
      const PsxEvent *event = &g_array_index (now->events, PsxEvent, i);

      if (event->text)
        patch_event (yaml, g_hash_table_lookup (records, event->text), event);
    }
  for (int is_new = 0; is_new < 2; is_new++)
    for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
      if (lists[i] && is_new == !anim_literal_get (now->text, fields[i]))
        psx_yaml_set_list (yaml, now->text, fields[i], lists[i]);
  patch_whole (yaml, now->text, "DurationFrames", before->duration, now->duration);
}

gboolean
psx_asset_write (AnimClipWriter *writer, GError **error)
{
  AnimClipSource *source = writer->library->source;
  const PsxFile *file = source->own;
  g_autoptr (AnimPatch) patch = anim_patch_new (file->tree->bytes);

  for (int i = 0; i < (int) file->clips->len; i++)
    {
      g_autoptr (PsxClip) now =
          anim_library_clip_is_edited (writer->library, i) ? psx_clip_new_edited (writer, i) : NULL;

      if (now)
        patch_clip (&(PsxYamlPatch){ file->tree, patch }, file->clips->pdata[i], now);
    }

  g_autoptr (GBytes) bytes = anim_patch_finish (patch);

  anim_clip_writer_put (writer, source->main, bytes);
  return TRUE;
}
