/* Links to files. Paths are percent-encoded, since a name may hold bytes that XML cannot. */
#include "base/path.h"
#include "doc/file-layer.h"
#include "io/native/native.h"

static char *
read_path (const NativeReader *reader, const xmlNode *node, const char *attribute, GError **error)
{
  g_autofree char *path = g_uri_unescape_string (anim_xml_text (node, attribute, ""), NULL);

  if (path && *path)
    return anim_path_make_absolute (path, reader->input->path);
  anim_xml_reject (node, attribute, error);
  return NULL;
}

static AnimContent *
read_link (NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *beside = read_path (reader, node, "path", error);
  g_autofree char *absolute = read_path (reader, node, "absolute", error);

  if (!beside || !absolute)
    return NULL;
  if (g_file_test (beside, G_FILE_TEST_EXISTS))
    return anim_link_new (beside, NULL);
  if (g_file_test (absolute, G_FILE_TEST_EXISTS))
    return anim_link_new (absolute, NULL);
  return anim_link_new (beside, absolute);
}

static void
write_path (xmlNode *node, const char *attribute, const char *path)
{
  g_autofree char *text = g_uri_escape_string (path, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " ", FALSE);

  anim_xml_set_text (node, attribute, text);
}

static void
write_link (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  AnimLink *link = (AnimLink *) content;
  const char *path = anim_linked_file_get_path (link->file);
  g_autofree char *relative = anim_path_make_relative (path, writer->path);

  write_path (node, "path", relative);
  write_path (node, "absolute",
              link->elsewhere && !g_file_test (path, G_FILE_TEST_EXISTS) ? link->elsewhere : path);
}

const NativeContent native_link = { &anim_content_link, read_link, write_link };
