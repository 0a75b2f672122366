/* Measures XML before it is parsed. A node of libxml2's tree takes up to 270 bytes for as few as 4 of text, and
 * it compares each attribute of an element with every other before any callback could stop it. */
#include "base/error.h"
#include "base/limits.h"
#include "io/xml.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 256

/* In all but these and UTF-16, markup can be spelt with other bytes than ASCII's. */
#define OTHER_ENCODING                                                                                         \
  "^(\xef\xbb\xbf)?<\\?xml[^>]*encoding\\s*=\\s*[\"']"                                                         \
  "(?!utf-?(8|16)|(us-)?ascii|iso[-_]?8859|latin|windows-|cp125|mac|koi8|shift|sjis|euc|gb|big5)"

/* From after the "<", to after the ">". No tag holds another "<", so a mistake ends there. */
static const char *
measure_tag (const char *at, const char *end, gsize *out_n_attributes, gsize *inout_longest)
{
  while (at < end && *at != '<' && *at != '>')
    {
      char quote = *at++;
      const char *value = at;

      if (quote != '"' && quote != '\'')
        continue;
      while (at < end && *at != quote && *at != '<')
        at++;
      ++*out_n_attributes;
      *inout_longest = MAX (*inout_longest, (gsize) (at - value));
      at += at < end && *at == quote;
    }
  return at + (at < end && *at == '>');
}

static gboolean
check_text (const char *at, const char *end, GError **error)
{
  gsize n_nodes = 0;
  gsize n_attributes = 0;
  gsize longest = 0;

  while (at < end && n_nodes <= ANIM_MAX_XML_NODES && n_attributes <= ANIM_MAX_XML_ATTRIBUTES)
    if (g_ascii_isspace (*at))
      at++;
    else if (*at == '<' && at + 1 < end && at[1] != '!' && at[1] != '?')
      {
        n_nodes += at[1] != '/';
        n_attributes = 0;
        at = measure_tag (at + 1, end, &n_attributes, &longest);
        n_nodes += n_attributes;
      }
    else
      {
        const char *next = memchr (at + 1, '<', (gsize) (end - at - 1));

        n_nodes += *at == '<' ? 2 : 1; /* a comment or the like may have text after it */
        at = next ? next : end;
      }
  if (n_attributes > ANIM_MAX_XML_ATTRIBUTES)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("An element of its XML has more than the limit of %d attributes"),
                      ANIM_MAX_XML_ATTRIBUTES);
  if (longest > ANIM_MAX_XML_VALUE)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("An attribute of its XML is longer than the limit of %d bytes"), ANIM_MAX_XML_VALUE);
  return n_nodes <= ANIM_MAX_XML_NODES
         || anim_fail (error, ANIM_ERROR_LIMIT,
                       _ ("Its XML has more than the limit of %d elements, attributes and texts"),
                       ANIM_MAX_XML_NODES);
}

static gboolean
has_plain_markup (const char *text, gsize size)
{
  g_autofree char *head = g_strndup (text, MIN (size, HEAD_BYTES));

  return strlen (head) >= MIN (size, 4) && !g_str_has_prefix (head, "\x4c\x6f\xa7\x94") /* UTF-32, EBCDIC */
         && !g_regex_match_simple (OTHER_ENCODING, head, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

gboolean
anim_xml_check_limits (GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);
  const char *text = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  gboolean is_little = size >= 2 && (memcmp (text, "\xff\xfe", 2) == 0 || memcmp (text, "<", 2) == 0);
  gboolean is_big = size >= 2 && (memcmp (text, "\xfe\xff", 2) == 0 || memcmp (text, "\0<", 2) == 0);
  g_autofree char *narrow = NULL;

  if (size > ANIM_MAX_XML_BYTES)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Its XML is larger than the limit of %d MiB"),
                      (int) (ANIM_MAX_XML_BYTES >> 20));
  if (is_little || is_big)
    text = narrow =
        g_convert (text, (gssize) size, "UTF-8", is_big ? "UTF-16BE" : "UTF-16LE", NULL, &size, NULL);
  if (!text || !has_plain_markup (text, size))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                      _ ("Its XML is in an encoding that is not read. Save it as UTF-8"));
  return check_text (text, text + size, error);
}
