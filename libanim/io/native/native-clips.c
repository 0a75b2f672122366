/* Rig layers' libraries, and drivers. A library is stored as its source's files, and the edits to its clips. */
#include "base/error.h"
#include "base/identity.h"
#include "base/path.h"
#include "doc/drivers.h"
#include "io/clips/clip-reader.h"
#include "io/native/native.h"

#include <glib/gi18n-lib.h>

static gboolean
stays_inside (const char *name)
{
  g_autofree char *whole = g_canonicalize_filename (name, "/folder");

  return g_str_has_prefix (whole, "/folder/") && g_str_equal (whole + strlen ("/folder/"), name);
}

static char *
read_name (const xmlNode *node, const char *attribute, GError **error)
{
  char *name = g_uri_unescape_string (anim_xml_text (node, attribute, ""), NULL);

  if (name && stays_inside (name))
    return name;
  g_free (name);
  anim_xml_reject (node, attribute, error);
  return g_strdup ("");
}

/* The folder beside the document, unless the main file is only at the place where it was. */
static char *
read_folder (const NativeReader *reader, const xmlNode *node, const char *main, GError **error)
{
  g_autofree char *beside = native_read_path (reader, node, "path", error);
  g_autofree char *absolute = native_read_path (reader, node, "absolute", error);
  gboolean is_beside = beside && g_file_test (beside, G_FILE_TEST_EXISTS);
  const char *file = absolute && !is_beside && g_file_test (absolute, G_FILE_TEST_EXISTS) ? absolute : beside;

  if (file && g_str_has_suffix (file, main) && strlen (file) > strlen (main))
    return g_strndup (file, strlen (file) - strlen (main));
  anim_xml_reject (node, "path", error);
  return g_strdup ("/");
}

static AnimClipSource *
read_source (NativeReader *reader, const xmlNode *node, GError **error)
{
  const AnimClipFormat *format = anim_clip_format_find (anim_xml_text (node, "format", NULL));
  g_autofree char *main = read_name (node, "main", error);
  g_autofree char *folder = read_folder (reader, node, main, error);
  AnimClipSourceDraft *kept = anim_clip_source_draft_new (format, folder, main);
  g_autoptr (AnimClipSource) own = kept;
  gsize room = ANIM_MAX_CLIP_BYTES;

  if (!format)
    anim_xml_reject (node, "format", error);
  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    {
      const AnimParamSpec *spec = &anim_clip_options[i];

      kept->options.values[i] =
          anim_param_spec_clamp (spec,
                                 (AnimValue){ { anim_xml_number (node, spec->name, spec->initial, error) } })
              .v[0];
    }
  kept->options.scene = anim_xml_int (node, "scene", 0, 0, G_MAXINT, error);
  for (const xmlNode *file = anim_xml_child (node, "file"); file && !*error; file = anim_xml_next (file))
    {
      g_autofree char *name = read_name (file, "name", error);
      g_autoptr (GBytes) bytes =
          *error ? NULL : reader->read_entry (reader, anim_xml_text (file, "entry", ""), room, error);

      if (!bytes)
        break;
      room -= g_bytes_get_size (bytes);
      anim_clip_source_draft_add_file (kept, name, bytes);
    }
  return *error ? NULL : anim_clip_source_read_kept (kept, &kept->options, NULL, error);
}

static AnimDoc *
read_clip (const xmlNode *node, AnimDoc *original, GError **error)
{
  AnimDocDraft *clip = anim_doc_draft_new_from (original);

  clip->start = native_read_time (node, "start", error);
  clip->end = native_read_time (node, "end", error);
  if (anim_time_compare (clip->start, clip->end) >= 0 || anim_doc_get_last_frame (clip) > ANIM_MAX_FRAME)
    anim_xml_reject (node, "end", error);
  anim_doc_draft_clear_markers (clip);
  native_read_markers (node, clip, error);
  for (const xmlNode *child = anim_xml_child (node, "node"); child && !*error; child = anim_xml_next (child))
    {
      AnimLayer *old = anim_doc_get_layer (
          clip, ANIM_NODE_ID (anim_xml_int (child, "index", -1, 0, ANIM_MAX_RIG_NODES, error)));
      AnimLayerDraft *layer = old && anim_layer_is_node (old) ? anim_layer_draft_new_from (old) : NULL;

      if (!layer)
        {
          anim_xml_reject (child, "index", error);
          break;
        }
      native_read_params (child, layer, error);
      anim_doc_draft_take_layer (clip, anim_layer_draft_freeze (layer));
    }
  return anim_doc_draft_freeze (clip);
}

static AnimContent *
read_library (NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autoptr (AnimClipSource) source = read_source (reader, node, error);

  if (!source)
    return NULL;

  AnimLibraryDraft *library = anim_library_draft_new (source);

  for (const xmlNode *child = anim_xml_child (node, "waive"); child; child = anim_xml_next (child))
    anim_library_draft_waive (library, anim_xml_text (child, "rule", ""), TRUE);
  for (const xmlNode *child = anim_xml_child (node, "clip"); child && !*error; child = anim_xml_next (child))
    {
      int index = anim_xml_int (child, "index", -1, 0, anim_library_count_clips (library) - 1, error);

      if (index < 0 || *error)
        anim_xml_reject (child, "index", error);
      else
        anim_library_draft_take_clip (library, index,
                                      read_clip (child, anim_library_get_info (library, index)->doc, error));
    }
  return &library->content;
}

typedef struct
{
  AnimDoc *now, *original;
} Edited;

static guint64
identify_node (gconstpointer owner, int index)
{
  const Edited *clip = owner;

  return anim_key_mix (native_identify_child (clip->now->root, index),
                       native_identify_child (clip->original->root, index));
}

static void
write_node (const NativeWriter *writer, xmlNode *parent, gconstpointer owner, int index)
{
  const Edited *clip = owner;
  AnimLayer *now = anim_layer_get_child (clip->now->root, index);
  AnimLayer *before = anim_layer_get_child (clip->original->root, index);

  if (now == before)
    return;

  xmlNode *node = anim_xml_add (parent, "node");

  anim_xml_set_number (node, "index", ANIM_NODE_OF (now));
  for (int p = 0; p < anim_kind_count_params (now->kind); p++)
    if (now->params[p].curve != before->params[p].curve
        || now->params[p].value.v[0] != before->params[p].value.v[0])
      native_write_param (writer, node, now, p);
}

static Edited
get_edited (AnimLibrary *library, int index)
{
  return (Edited){ anim_library_get_clip (library, index), anim_library_get_info (library, index)->doc };
}

static guint64
identify_clip (gconstpointer library, int index)
{
  Edited clip = get_edited (library, index);

  return anim_key_mix (anim_key_mix ((guintptr) clip.now, (guintptr) clip.original), (guint64) index);
}

static void
write_clip (const NativeWriter *writer, xmlNode *parent, gconstpointer library, int index)
{
  Edited clip = get_edited (library, index);

  if (clip.now == clip.original)
    return;

  xmlNode *node = anim_xml_add (parent, "clip");

  anim_xml_set_number (node, "index", index);
  native_write_time (node, "start", clip.now->start);
  native_write_time (node, "end", clip.now->end);
  native_write_markers (writer, node, clip.now);
  writer->write_list (
      writer, node,
      &(NativeList){ &clip, anim_layer_count_children (clip.now->root), identify_node, write_node });
}

static guint64
identify_file (gconstpointer source, int index)
{
  return (guintptr) ((AnimClipSource *) source)->files->pdata[index];
}

static void
write_file (const NativeWriter *writer, xmlNode *parent, gconstpointer source, int index)
{
  const AnimSourceFile *file = ((AnimClipSource *) source)->files->pdata[index];
  xmlNode *node = anim_xml_add (parent, "file");

  native_write_path (node, "name", file->name);
  native_write_entry (writer, node, "entry", file->bytes);
}

static void
write_library (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  AnimLibrary *library = (AnimLibrary *) content;
  AnimClipSource *source = library->source;
  g_autofree char *main = g_build_filename (source->folder, source->main, NULL);
  g_autofree char *relative = anim_path_make_relative (main, writer->path);

  anim_xml_set_text (node, "format", source->format->name);
  native_write_path (node, "main", source->main);
  native_write_path (node, "path", relative);
  native_write_path (node, "absolute", main);
  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    if (source->options.values[i] != anim_clip_options[i].initial)
      anim_xml_set_number (node, anim_clip_options[i].name, source->options.values[i]);
  if (source->options.scene > 0)
    anim_xml_set_number (node, "scene", source->options.scene);
  writer->write_list (writer, node,
                      &(NativeList){ source, (int) source->files->len, identify_file, write_file });
  for (guint i = 0; i < library->waived->len; i++)
    anim_xml_set_text (anim_xml_add (node, "waive"), "rule", library->waived->pdata[i]);
  writer->write_list (writer, node,
                      &(NativeList){ library, anim_library_count_clips (library), identify_clip, write_clip });
}

const NativeContent native_library = { &anim_content_library, read_library, write_library };

static AnimContent *
read_drive (NativeReader *reader, const xmlNode *node, GError **error)
{
  return anim_drive_new (
      &(AnimDrive){ .node = anim_xml_int (node, "node", 0, 0, ANIM_MAX_RIG_NODES, error),
                    .source = native_read_choice (node, "from", anim_drive_source_names, error),
                    .channel = (char *) anim_xml_text (node, "channel", ""),
                    .component = anim_xml_int (node, "component", 0, 0, ANIM_MAX_COMPONENTS - 1, error),
                    .param = (char *) anim_xml_text (node, "param", ""),
                    .into = anim_xml_int (node, "into", -1, -1, ANIM_MAX_COMPONENTS - 1, error) });
}

static void
write_drive (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  const AnimDrive *drive = (const AnimDrive *) content;

  anim_xml_set_number (node, "node", drive->node);
  anim_xml_set_text (node, "from", anim_drive_source_names[drive->source]);
  if (*drive->channel)
    anim_xml_set_text (node, "channel", drive->channel);
  anim_xml_set_number (node, "component", drive->component);
  anim_xml_set_text (node, "param", drive->param);
  anim_xml_set_number (node, "into", drive->into);
}

const NativeContent native_drive = { &anim_content_drive, read_drive, write_drive };
