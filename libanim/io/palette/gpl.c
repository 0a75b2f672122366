/* GIMP's palettes: a header, and then a line for each colour with its red, green and blue and perhaps a name.
 */
#include "base/error.h"
#include "base/text.h"
#include "io/palette/palette-reader.h"

#include <glib/gi18n-lib.h>

#define HEADER "GIMP Palette"
#define BOM "\xef\xbb\xbf"

/* NULL if it is not text. out_guessed says that nothing in the file told its encoding. */
static char *
decode (GBytes *bytes, gboolean *out_guessed)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size < 2)
    return NULL;
  if (memcmp (data, "\xff\xfe", 2) == 0 || memcmp (data, "\xfe\xff", 2) == 0)
    return g_convert (data, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL);
  if (size >= strlen (BOM) && memcmp (data, BOM, strlen (BOM)) == 0)
    return g_utf8_make_valid (data + strlen (BOM), (gssize) (size - strlen (BOM)));
  if (memchr (data, 0, size) || g_utf8_validate_len (data, size, NULL))
    return g_utf8_make_valid (data, (gssize) size);
  *out_guessed = TRUE;

  char *text = g_convert (data, (gssize) size, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);

  return text ? text : g_convert (data, (gssize) size, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

/* Ends the line where it lies, and moves *inout_rest to the next. */
static char *
take_line (char **inout_rest)
{
  char *line = *inout_rest;
  char *end = line + strcspn (line, "\r\n");

  *inout_rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
  *end = '\0';
  return g_strstrip (line);
}

static gboolean
starts_with (const char *line, const char *word)
{
  return g_ascii_strncasecmp (line, word, strlen (word)) == 0;
}

/* Gives what follows the numbers, or NULL if there are not that many bytes. */
static char *
read_channels (char *line, guint32 *out_channels, int count)
{
  for (int i = 0; i < count; i++)
    {
      char *end = NULL;
      gint64 value = g_ascii_strtoll (line, &end, 10);

      if (end == line || value < 0 || value > 255 || (*end && !g_ascii_isspace (*end)))
        return NULL;
      out_channels[i] = (guint32) value;
      line = end;
    }
  return g_strchug (line);
}

static void
read_colour (PaletteReader *reader, char *line, int number, int n_channels)
{
  guint32 channels[4] = { 0, 0, 0, 255 };
  const char *name = read_channels (line, channels, n_channels);

  if (!name)
    {
      g_autofree char *start = anim_text_dup_start (line, 40);

      palette_warn (reader, _ ("Line %d was left out: “%s” does not start with %d whole numbers from 0 to 255"),
                    number, start, n_channels);
      return;
    }
  if (channels[3] == 0)
    {
      palette_warn (reader, _ ("Line %d was left out: its colour is transparent"), number);
      return;
    }
  if (channels[3] < 255)
    palette_warn (reader, _ ("Line %d: the colour is partly transparent, and was made opaque"), number);
  /* That is what GIMP and Krita write for a colour with no name. */
  palette_add (reader, channels[0] << 16 | channels[1] << 8 | channels[2],
               g_str_equal (name, "Untitled") ? "" : name);
}

gboolean
palette_read_gpl (PaletteReader *reader, GBytes *bytes, GError **error)
{
  gboolean guessed = FALSE;
  g_autofree char *text = decode (bytes, &guessed);
  char *rest = text;
  const char *first = "";
  int number = 0;
  int n_channels = 3;

  for (; rest && *rest && !*first; number++)
    first = take_line (&rest);
  if (!starts_with (first, HEADER))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                      _ ("This is not a GIMP (.gpl) or Krita (.kpl) palette: line %d is not “%s”"),
                      MAX (number, 1), HEADER);
  while (rest && *rest)
    {
      char *line = take_line (&rest);

      number++;
      if (starts_with (line, "Channels:")) /* Aseprite's */
        n_channels = starts_with (g_strchug (line + strlen ("Channels:")), "RGBA") ? 4 : 3;
      else if (*line && *line != '#' && !starts_with (line, "Name:") && !starts_with (line, "Columns:"))
        read_colour (reader, line, number, n_channels);
    }
  if (guessed)
    palette_warn (reader, _ ("The file is not UTF-8, so its names were read as Western European text"));
  return TRUE;
}
