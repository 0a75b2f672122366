#include "widgets/catalogue.h"

#include "widgets/commands.h"
#include "widgets/menus.h"
#include "widgets/shortcuts.h"

#include <glib/gi18n.h>

#define SHORTEST_ALIAS 3

static GArray *entries;
static GStringChunk *texts;

/* Translators: each of these is a list of other words that people search for, with spaces between. */
static const struct
{
  const char *action, *words;
} aliases[] = {
  { "win.export", N_ ("render gif mp4 png video movie sequence sprite sheet") },
  { "win.shot-settings", N_ ("fps rate") },
  { "win.preferences", N_ ("settings options configure tablet pressure") },
  { "win.ask-sound", N_ ("import add audio music dialogue") },
  { "win.ask-reference", N_ ("import add footage rotoscope trace") },
  { "win.new-drawing", N_ ("add keyframe inbetween cel frame") },
  { "win.delete", N_ ("delete keyframe frame") },
  { "win.onion-skins", N_ ("light table lightbox ghost") },
  { "win.tool::fill", N_ ("bucket flood") },
  { "win.tool::pick", N_ ("eyedropper color sampler") },
  { "win.tool::transform", N_ ("rotate resize") },
  { "win.canvas-only", N_ ("fullscreen full screen") },
  { "app.dark", N_ ("light style theme mode") },
  { "win.longer-hold", N_ ("extend hold exposure") },
  { "win.mirror-view", N_ ("flip") },
};

static const char *
find_aliases (const char *action)
{
  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_str_equal (aliases[i].action, action))
      return _ (aliases[i].words);
  return "";
}

/* Equal texts get the same pointer. */
static const char *
keep (const char *text)
{
  return g_string_chunk_insert_const (texts, text);
}

static const PbEntry *
find (const char *action)
{
  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (g_array_index (entries, PbEntry, i).action, action))
      return &g_array_index (entries, PbEntry, i);
  return NULL;
}

/* The action's own name is among the words, so the manual's English finds a command in any language. */
static void
add (const char *action, const char *title, const char *group, const char *place)
{
  const PbCommand *command = pb_commands_find (action);
  g_autofree char *words = g_strjoin (" ", title, place, find_aliases (action), strchr (action, '.') + 1, NULL);
  PbEntry entry = { keep (action), keep (title), keep (group), keep (place), keep (words) };
  guint index = entries->len;

  if (find (action) || (command && command->shortcut && *command->shortcut == '='))
    return;
  for (guint i = 0; i < entries->len; i++)
    if (g_array_index (entries, PbEntry, i).group == entry.group)
      index = i + 1;
  g_array_insert_val (entries, index, entry);
}

/* group and place are NULL outside every submenu. */
static void
add_menu (GMenuModel *menu, const char *group, const char *place)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autofree char *title = NULL;
      g_autofree char *action = NULL;

      g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_LABEL, "s", &title);

      g_autofree char *inner = place ? g_strjoin (" › ", place, title, NULL) : g_strdup (title);

      if (section)
        add_menu (section, group, place);
      else if (submenu)
        add_menu (submenu, group ? group : title, inner);
      else if (g_menu_model_get_item_attribute (menu, i, PB_MENU_COMMAND, "s", &action))
        add (action, title, group ? group : _ ("File"), place ? place : _ ("File"));
    }
}

static void
add_commands (const PbCommand *commands, const char *group)
{
  for (; commands->action; commands++)
    add (commands->action, _ (commands->title), group, group);
}

GArray *
pb_catalogue_get (void)
{
  if (entries)
    return entries;

  g_autoptr (GMenu) menu = pb_menu_new (PB_CATALOGUE_MENU);

  texts = g_string_chunk_new (BUFSIZ);
  entries = g_array_new (FALSE, FALSE, sizeof (PbEntry));
  add_menu (G_MENU_MODEL (menu), NULL, NULL);
  add_commands (pb_held_commands, _ ("Keys to Hold"));
  add_commands (pb_commands, _ ("Tool Options"));
  return entries;
}

const PbEntry *
pb_catalogue_find (const char *action)
{
  pb_catalogue_get ();
  return find (action);
}

static int
match_words (const PbEntry *entry, const char *text)
{
  if (!g_str_match_string (text, entry->words, TRUE))
    return 0;
  if (strlen (text) >= SHORTEST_ALIAS && g_str_match_string (text, find_aliases (entry->action), TRUE))
    return 6;
  if (!g_str_match_string (text, entry->title, TRUE))
    return 1;

  g_autofree char *first_word = g_strndup (entry->title, strcspn (entry->title, " "));
  g_autofree char *first_typed = g_strndup (text, strcspn (text, " "));
  gboolean is_whole = g_str_match_string (entry->title, text, TRUE);

  return 2 + g_str_match_string (first_typed, first_word, TRUE) + 2 * is_whole;
}

/* Among equals, a command that has a key is used more, and a shorter title is more nearly what was typed. */
int
pb_entry_match (const PbEntry *entry, const char *text)
{
  int match = match_words (entry, text);
  int brevity = MAX (49 - (int) g_utf8_strlen (entry->title, -1), 0);

  return match == 0 ? 0 : 100 * match + 50 * (*pb_shortcuts_get (entry->action) != '\0') + brevity;
}
