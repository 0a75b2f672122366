/* Reading the clips of a Unity asset. */
#include "base/error.h"
#include "base/text.h"
#include "io/psx/psx-yaml.h"
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define USUAL_DURATION 90

const char *const psx_script_guids[] = { "dc50b0e64e77dd74e9f85acdcf47e2b0",
                                         "99c0b28de0bbbf7449afc28106b605dc" };
const char *const psx_class_names[] = { "PSXAnimationClip", "PSXCutsceneClip" };
const char *const psx_name_fields[] = { "AnimationName", "CutsceneName" };

/* After a failure, the getters go on giving fallbacks, and the first cause is kept. */
typedef struct
{
  AnimClipReader *reader;
  AnimLiteralTree *tree;
  PsxClip *clip;
  GError *failure;
} Asset;

static gboolean
starts_as_yaml (const char *text, gsize size)
{
  gsize start = size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  while (start < size && g_ascii_isspace (text[start]))
    start++;
  return size - start >= 5 && memcmp (text + start, "%YAML", 5) == 0;
}

/* Unity's binary form has a small version number for its third big-endian word. It is claimed so that it can be
 * refused with a reason. */
gboolean
psx_asset_recognise (const char *path, const char *head, gsize size)
{
  if (!head)
    return FALSE;
  if (starts_as_yaml (head, size))
    return strstr (head, "tag:unity3d.com") || strstr (head, "--- !u!");
  return anim_path_has_extension (path, "asset")
         && (strstr (head, "--- !u!") || (size > 12 && head[0] == 0 && memcmp (head + 8, "\0\0\0", 3) == 0));
}

static void
refuse (Asset *asset, const AnimLiteral *value, const char *name, const char *wanted)
{
  g_autofree char *cause = g_strdup_printf (_ ("%s must be %s"), name, wanted);

  if (!asset->failure)
    psx_yaml_fail (asset->tree, value->first, cause, &asset->failure);
}

static const AnimLiteral *
get_needed (Asset *asset, const AnimLiteral *table, const char *name)
{
  const AnimLiteral *value = anim_literal_get (table, name);

  if (!value && table)
    anim_clip_reader_warn (asset->reader, _ ("A field %s is missing in “%s”, so its default is used"), name,
                           asset->clip->name);
  return value;
}

static int
get_whole (Asset *asset, const AnimLiteral *table, const char *name, int fallback)
{
  const AnimLiteral *value = get_needed (asset, table, name);
  gint64 number = fallback;

  if (value && !g_ascii_string_to_signed (anim_literal_text (value, ""), 10, G_MININT, G_MAXINT, &number, NULL))
    refuse (asset, value, name, _ ("a whole number of 32 bits"));
  return (int) number;
}

static double
get_number (Asset *asset, const AnimLiteral *table, const char *name)
{
  const AnimLiteral *value = get_needed (asset, table, name);
  const char *text = value ? anim_literal_text (value, "") : "0";
  char *end = NULL;
  double number = g_ascii_strtod (text, &end);

  if (end > text && !*end && fabs (number) < 0x1.ffffffp127)
    return CLAMP (number, -FLT_MAX, FLT_MAX);
  refuse (asset, value, name, _ ("a finite number"));
  return 0;
}

static const char *
get_name (Asset *asset, const AnimLiteral *table, const char *name, const char *fallback)
{
  const AnimLiteral *value = anim_literal_get (table, name);

  if (value && value->type != ANIM_LITERAL_TEXT)
    refuse (asset, value, name, _ ("a text"));
  return anim_literal_text (value, fallback);
}

/* Of tables; or NULL. One in brackets could not be patched, and Unity writes only empty ones so. */
static const AnimLiteral *
get_list (Asset *asset, const AnimLiteral *table, const char *name)
{
  const AnimLiteral *list = anim_literal_get (table, name);
  gboolean fits = anim_literal_is (list, ANIM_LITERAL_LIST)
                      ? list->count == 0 || !psx_yaml_is_flow (asset->tree, list)
                      : !list || !*anim_literal_text (list, "-");

  for (guint i = 0; list && fits && i < anim_literal_count (list); i++)
    fits = list->items[i].type == ANIM_LITERAL_TABLE;
  if (list && (!fits || psx_yaml_is_flow (asset->tree, table)))
    refuse (asset, list, name, _ ("a list of records, each starting on a line with a dash"));
  return asset->failure ? NULL : list;
}

static void
read_key (Asset *asset, const AnimLiteral *text, PsxTrack *track)
{
  PsxKey key = { .frame = get_whole (asset, text, "Frame", 0), .text = text };
  const AnimLiteral *value = get_needed (asset, text, "Value");

  if (value && value->type != ANIM_LITERAL_TABLE)
    refuse (asset, value, "Value", _ ("like {x: 0, y: 0, z: 0}"));
  for (int c = 0; c < 3; c++)
    key.value[c] = get_number (asset, value, (char[]){ "xyz"[c], 0 });
  key.mode = get_whole (asset, text, "Interp", PSX_LINEAR);
  g_array_append_val (track->keys, key);
}

/* Which field names a light is not documented, so any with that word in its name is taken for it. */
static void
find_light (PsxTrack *track)
{
  for (guint i = 0; i < track->text->count && !track->light_field; i++)
    if (strstr (track->text->items[i].name, "Light") && *anim_literal_text (&track->text->items[i], ""))
      {
        track->light_field = track->text->items[i].name;
        track->object = track->text->items[i].text;
      }
}

static void
read_track (Asset *asset, const AnimLiteral *text)
{
  PsxTrack *track = psx_clip_add_track (asset->clip, get_whole (asset, text, "TrackType", 0));
  const AnimLiteral *keys = get_list (asset, text, "Keyframes");

  if (psx_yaml_is_flow (asset->tree, text))
    refuse (asset, text, "Tracks", _ ("a list of records, each starting on a line with a dash"));
  get_needed (asset, text, "Keyframes");
  track->text = text;
  track->object = get_name (asset, text, "ObjectName", "");
  track->canvas = get_name (asset, text, "UICanvasName", "");
  track->element = get_name (asset, text, "UIElementName", "");
  if (psx_type_get (track->type)->target == PSX_ON_LIGHT)
    find_light (track);
  for (guint i = 0; i < anim_literal_count (keys) && !asset->failure; i++)
    read_key (asset, &keys->items[i], track);
}

static void
read_events (Asset *asset, gboolean is_audio)
{
  const AnimLiteral *list = get_list (asset, asset->clip->text, is_audio ? "AudioEvents" : "SkinAnimEvents");

  for (guint i = 0; i < anim_literal_count (list) && !asset->failure; i++)
    {
      const AnimLiteral *text = &list->items[i];
      PsxEvent event = { is_audio, get_whole (asset, text, "Frame", 0), "", .text = text };

      event.clip = get_name (asset, text, "ClipName", "");
      if (is_audio)
        {
          event.volume = get_whole (asset, text, "Volume", PSX_USUAL_VOLUME);
          event.pan = get_whole (asset, text, "Pan", PSX_USUAL_PAN);
        }
      else
        {
          event.object = get_name (asset, text, "TargetObjectName", "");
          event.loop = get_whole (asset, text, "Loop", 0) != 0;
        }
      g_array_append_val (asset->clip->events, event);
    }
}

static void
read_clip (Asset *asset, const AnimLiteral *text)
{
  PsxClip *clip = asset->clip;
  const AnimLiteral *tracks = get_list (asset, text, "Tracks");

  clip->text = text;
  clip->name =
      get_name (asset, text, psx_name_fields[clip->is_cutscene], clip->is_cutscene ? "cutscene" : "animation");
  clip->duration = get_whole (asset, text, "DurationFrames", USUAL_DURATION);
  get_needed (asset, text, "Tracks");
  for (guint i = 0; i < anim_literal_count (tracks) && !asset->failure; i++)
    read_track (asset, &tracks->items[i]);
  if (clip->is_cutscene)
    read_events (asset, TRUE);
  else if (anim_literal_count (anim_literal_get (text, "AudioEvents")) > 0)
    anim_clip_reader_warn (
        asset->reader, _ ("The audio events of “%s” are not shown, since only cutscenes play any"), clip->name);
  read_events (asset, FALSE);
}

/* 0 for an animation, 1 for a cutscene, or else -1. */
static int
find_class (const AnimLiteral *text)
{
  const char *guid = anim_literal_text (anim_literal_get (anim_literal_get (text, "m_Script"), "guid"), "");
  const char *class = anim_literal_text (anim_literal_get (text, "m_EditorClassIdentifier"), "");

  for (int i = 0; i < 2; i++)
    if (g_ascii_strcasecmp (guid, psx_script_guids[i]) == 0)
      return i;
  for (int i = 0; i < 2; i++)
    if (g_str_has_suffix (class, psx_class_names[i]))
      return i;
  for (int i = 0; i < 2; i++)
    if (anim_literal_get (text, psx_name_fields[i]) && anim_literal_get (text, "DurationFrames")
        && anim_literal_get (text, "Tracks"))
      return i;
  return -1;
}

/* Other documents are not parsed, so that nothing in them can stand in the way. */
static gboolean
may_be_clip (const char *start, const char *body, const char *end)
{
  const char *const signs[] = { "DurationFrames", psx_script_guids[0], psx_script_guids[1], psx_class_names[0],
                                psx_class_names[1] };
  gboolean found = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (signs) && !found; i++)
    found = g_strstr_len (body, end - body, signs[i]) != NULL;
  return found && !g_strstr_len (start, body - start, " stripped");
}

static void
read_document (Asset *asset, PsxFile *file, gsize start, gsize end)
{
  AnimLiteral root;

  if (!psx_yaml_parse (asset->tree, start, end, &root, &asset->failure))
    return;

  const AnimLiteral *text = anim_literal_get (&root, "MonoBehaviour");
  int class = find_class (text);

  if (class < 0)
    return;
  if (root.count > 1)
    psx_yaml_fail (asset->tree, root.items[1].first, _ ("its indentation fits nothing above it"),
                   &asset->failure);
  asset->clip = psx_clip_new (class);
  g_ptr_array_add (file->clips, asset->clip);
  file->counts[class]++;
  read_clip (asset, text);
}

static const char *
find_next_line (const char *at, const char *end)
{
  const char *found = memchr (at, '\n', (gsize) (end - at));

  return found ? found + 1 : end;
}

/* The next line that starts a document or, with or_end, ends one. */
static const char *
find_document (const char *at, const char *end, gboolean or_end)
{
  while (at < end && (end - at < 3 || (memcmp (at, "---", 3) != 0 && (!or_end || memcmp (at, "...", 3) != 0))))
    at = find_next_line (at, end);
  return at;
}

gboolean
psx_asset_read (AnimClipReader *reader, GBytes *bytes, PsxFile *file, GError **error)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  gsize size = g_bytes_get_size (bytes);
  const char *end = text + size;

  if (!starts_as_yaml (text, size))
    return anim_fail (
        error, ANIM_ERROR_UNSUPPORTED,
        _ ("It does not start with %%YAML, so it may be in Unity’s binary form. In Unity, set Asset "
           "Serialization to Force Text and save it again"));
  file->tree = anim_literal_tree_new (bytes);

  Asset asset = { reader, file->tree };
  const char *zero = memchr (text, 0, size);

  if (zero)
    return psx_yaml_fail (file->tree, (gsize) (zero - text), _ ("it has a zero byte"), error);
  if (memchr (text, '\r', size) && !memchr (text, '\n', size))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("Its lines end in CR alone. Save it with LF or CRLF"));
  if (!g_utf8_validate_len (text, size, NULL))
    anim_clip_reader_warn (reader, _ ("Some of its text is not UTF-8, so names may show wrongly"));
  for (const char *at = find_document (text, end, FALSE); at < end && !asset.failure;)
    {
      const char *body = find_next_line (at, end);
      const char *next = find_document (body, end, TRUE);

      if (may_be_clip (at, body, next))
        read_document (&asset, file, (gsize) (body - text), (gsize) (next - text));
      at = find_document (next, end, FALSE);
    }
  if (asset.failure)
    {
      g_propagate_error (error, asset.failure);
      return FALSE;
    }
  return file->clips->len > 0
         || anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This Unity asset is not a PSX clip"));
}
