/* Links to files. Paths are percent-encoded, since a name may hold bytes that XML cannot. */
#include "base/path.h"
#include "doc/link.h"
#include "io/native/native.h"

char *
native_read_path (const NativeReader *reader, const xmlNode *node, const char *attribute, GError **error)
{
  g_autofree char *path = g_uri_unescape_string (anim_xml_text (node, attribute, ""), NULL);

  if (path && *path)
    return anim_path_make_absolute (path, reader->path);
  anim_xml_reject (node, attribute, error);
  return NULL;
}

static AnimMediaFacts
read_facts (const xmlNode *node, GError **error)
{
  AnimMediaFacts facts = { (AnimMediaType) native_read_choice (node, "type", anim_media_type_names, error) };
  int least = facts.type == ANIM_MEDIA_SOUND ? 0 : 1;

  facts.width = anim_xml_int (node, "width", 0, least, ANIM_MAX_COORDINATE, error);
  facts.height = anim_xml_int (node, "height", 0, least, ANIM_MAX_COORDINATE, error);
  facts.seconds = anim_xml_number (node, "seconds", 0, error);
  facts.origin = anim_xml_number (node, "origin", 0, error);
  facts.has_sound = anim_xml_int (node, "sound", FALSE, FALSE, TRUE, error);
  if (!anim_rate_parse (anim_xml_text (node, "rate", ""), &facts.rate, NULL))
    anim_xml_reject (node, "rate", error);
  if (facts.seconds < 0 || facts.seconds > ANIM_MAX_MEDIA_SECONDS)
    anim_xml_reject (node, "seconds", error);
  if (fabs (facts.origin) > ANIM_MAX_MEDIA_ORIGIN)
    anim_xml_reject (node, "origin", error);
  return facts;
}

static AnimContent *
read_link (NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *beside = native_read_path (reader, node, "path", error);
  g_autofree char *absolute = native_read_path (reader, node, "absolute", error);
  const xmlNode *media = anim_xml_child (node, "media");
  AnimMediaFacts facts = media ? read_facts (media, error) : (AnimMediaFacts){ 0 };

  if (!beside || !absolute)
    return NULL;
  if (g_file_test (beside, G_FILE_TEST_EXISTS))
    return anim_link_new (beside, NULL, &facts);
  if (g_file_test (absolute, G_FILE_TEST_EXISTS))
    return anim_link_new (absolute, NULL, &facts);
  return anim_link_new (beside, absolute, &facts);
}

static void
write_facts (xmlNode *node, const AnimMediaFacts *facts)
{
  g_autofree char *rate = anim_time_to_string ((AnimTime){ facts->rate.num, facts->rate.den });

  anim_xml_set_text (node, "type", anim_media_type_names[facts->type]);
  anim_xml_set_number (node, "width", facts->width);
  anim_xml_set_number (node, "height", facts->height);
  anim_xml_set_text (node, "rate", rate);
  anim_xml_set_number (node, "seconds", facts->seconds);
  anim_xml_set_number (node, "origin", facts->origin);
  anim_xml_set_number (node, "sound", facts->has_sound);
}

void
native_write_path (xmlNode *node, const char *attribute, const char *path)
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

  native_write_path (node, "path", relative);
  native_write_path (node, "absolute",
                     link->elsewhere && !g_file_test (path, G_FILE_TEST_EXISTS) ? link->elsewhere : path);
  if (link->facts.rate.num > 0)
    write_facts (anim_xml_add (node, "media"), &link->facts);
}

const NativeContent native_link = { &anim_content_link, read_link, write_link };
