/* Events as the texts of markers: "skin OBJECT CLIP [loop]" and "sound CLIP [volume N] [pan N]". */
#include "io/psx/psx.h"

typedef struct
{
  char *text;
  gboolean is_quoted;
} Word;

/* A bar is escaped so that no name holds what separates the events of one marker. */
static void
append_name (GString *text, const char *name)
{
  gboolean is_bare = *name && !strpbrk (name, " \t\r\n\"|");

  g_string_append (text, is_bare ? " " : " \"");
  for (const char *at = name; *at; at++)
    {
      if (!is_bare && strchr ("\"\\|", *at))
        g_string_append_c (text, '\\');
      g_string_append_c (text, *at);
    }
  g_string_append (text, is_bare ? "" : "\"");
}

char *
psx_event_dup_text (const PsxEvent *event)
{
  GString *text = g_string_new (event->is_audio ? "sound" : "skin");

  if (!event->is_audio)
    append_name (text, event->object);
  append_name (text, event->clip);
  if (event->loop)
    g_string_append (text, " loop");
  if (event->is_audio && event->volume != PSX_USUAL_VOLUME)
    g_string_append_printf (text, " volume %d", event->volume);
  if (event->is_audio && event->pan != PSX_USUAL_PAN)
    g_string_append_printf (text, " pan %d", event->pan);
  return g_string_free (text, FALSE);
}

static void
word_clear (gpointer word)
{
  g_free (((Word *) word)->text);
}

static GArray *
split (const char *text)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));

  g_array_set_clear_func (words, word_clear);
  for (const char *at = text + strspn (text, " "); *at; at += strspn (at, " "))
    {
      GString *word = g_string_new (NULL);
      gboolean is_quoted = *at == '"';

      for (at += is_quoted; *at && *at != (is_quoted ? '"' : ' '); at++)
        {
          at += is_quoted && *at == '\\' && at[1];
          g_string_append_c (word, *at);
        }
      at += *at != '\0';
      g_array_append_vals (words, &(Word){ g_string_free (word, FALSE), is_quoted }, 1);
    }
  return words;
}

static gboolean
is_keyword (GArray *words, guint index, const char *keyword)
{
  return index < words->len && !g_array_index (words, Word, index).is_quoted
         && g_ascii_strcasecmp (g_array_index (words, Word, index).text, keyword) == 0;
}

/* Removes it from the end, if a name comes before it. */
static gboolean
take_setting (GArray *words, const char *keyword, int *out_number)
{
  gint64 number = 0;

  if (words->len < 4 || !is_keyword (words, words->len - 2, keyword)
      || !g_ascii_string_to_signed (g_array_index (words, Word, words->len - 1).text, 10, G_MININT, G_MAXINT,
                                    &number, NULL))
    return FALSE;
  *out_number = (int) number;
  g_array_set_size (words, words->len - 2);
  return TRUE;
}

/* A clip's name comes last, so it can do without quotation marks. */
static const char *
keep_rest (PsxClip *clip, GArray *words, guint first)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = first; i < words->len; i++)
    g_string_append_printf (name, "%s%s", i > first ? " " : "", g_array_index (words, Word, i).text);
  return psx_clip_keep (clip, name->str);
}

gboolean
psx_event_parse (const char *text, PsxClip *clip, PsxEvent *out_event)
{
  g_autoptr (GArray) words = split (text);

  if (is_keyword (words, 0, "sound") && words->len >= 2)
    {
      *out_event = (PsxEvent){ TRUE, .object = "", .volume = PSX_USUAL_VOLUME, .pan = PSX_USUAL_PAN };
      while (take_setting (words, "volume", &out_event->volume) || take_setting (words, "pan", &out_event->pan))
        continue;
      out_event->clip = keep_rest (clip, words, 1);
      return TRUE;
    }
  if (!is_keyword (words, 0, "skin") || words->len < 3)
    return FALSE;
  *out_event = (PsxEvent){ .object = psx_clip_keep (clip, g_array_index (words, Word, 1).text),
                           .loop = words->len > 3 && is_keyword (words, words->len - 1, "loop") };
  g_array_set_size (words, words->len - (guint) out_event->loop);
  out_event->clip = keep_rest (clip, words, 2);
  return TRUE;
}
