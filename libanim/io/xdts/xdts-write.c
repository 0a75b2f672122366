#include "base/path.h"
#include "base/text.h"
#include "io/cels/cel-names.h"
#include "io/cels/cel-pictures.h"
#include "io/json.h"
#include "io/xdts/xdts.h"

#include <glib/gi18n-lib.h>

static const CelTraits traits = { 0 };

/* A column's name is its folder's too, so it must not be that of anything which lies beside the sheet already:
 * that may hold the cels of another. */
static void
name_columns (CelShot *shot, AnimFileSet *files)
{
  g_autoptr (GPtrArray) neighbours = anim_file_set_list_neighbours (files);
  g_autoptr (GHashTable) taken = cel_names_new ();

  for (guint i = 0; i < neighbours->len; i++)
    g_free (cel_names_claim (taken, neighbours->pdata[i]));
  for (guint i = 0; i < shot->leaves->len; i++)
    {
      CelLayer *column = shot->leaves->pdata[i];
      g_autofree char *safe = cel_name_for_file (column->name);

      cel_rename (shot, column, cel_names_claim (taken, safe));
    }
}

/* OpenToonz understands a number and at most one letter. */
static void
name_cels (CelShot *shot, CelLayer *column)
{
  g_autoptr (GRegex) numbered = g_regex_new ("^[1-9][0-9]{0,3}[a-zA-Z]?$", 0, 0, NULL);
  gboolean keeps = TRUE;
  gboolean has_words = FALSE;

  for (guint i = 0; i < column->pictures->len; i++)
    {
      const char *name = ((CelPicture *) column->pictures->pdata[i])->name;

      keeps &= g_regex_match (numbered, name, 0, NULL);
      has_words |= !g_ascii_isdigit (name[0]);
    }
  if (!keeps && column->pictures->len > 1)
    cel_note (shot,
              has_words ? _ ("The drawings of “%s” lose their names, and are numbered from 1")
                        : _ ("The drawings of “%s” are numbered afresh, from 1"),
              column->name);
  for (guint i = 0; i < column->pictures->len; i++)
    {
      CelPicture *picture = column->pictures->pdata[i];
      char *letter = NULL;

      if (!keeps)
        {
          g_free (picture->name);
          picture->name = g_strdup_printf ("%u", i + 1);
        }

      int number = (int) g_ascii_strtoll (picture->name, &letter, 10);

      picture->file = g_strdup_printf ("%s/%s_%04d%s.png", column->name, column->name, number, letter);
    }
}

static void
add_track (JsonArray *tracks, const CelLayer *column)
{
  JsonObject *track = anim_json_append_object (tracks);

  json_object_set_int_member (track, "trackNo", json_array_get_length (tracks) - 1);

  JsonArray *frames = anim_json_add_array (track, "frames");

  for (guint i = 0; i < column->exposures->len; i++)
    {
      const CelExposure *exposure = &g_array_index (column->exposures, CelExposure, i);
      JsonObject *frame = anim_json_append_object (frames);

      json_object_set_int_member (frame, "frame", exposure->frame);

      JsonObject *data = anim_json_append_object (anim_json_add_array (frame, "data"));

      json_object_set_int_member (data, "id", 0);
      json_array_add_string_element (anim_json_add_array (data, "values"),
                                     exposure->picture ? exposure->picture->name : XDTS_BLANK);
    }
}

static GBytes *
sheet_new (const CelShot *shot, const char *path)
{
  g_autofree char *stem = anim_path_dup_display_stem (path);
  g_autofree char *name = anim_text_make_name (stem);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject *header = json_object_new ();

  json_object_set_int_member (root, "version", 5);
  json_object_set_string_member (header, "cut", "1");
  json_object_set_string_member (header, "scene", "1");
  json_object_set_object_member (root, "header", header);

  JsonObject *table = anim_json_append_object (anim_json_add_array (root, "timeTables"));

  json_object_set_string_member (table, "name", name);
  json_object_set_int_member (table, "duration", shot->last + 1);

  JsonObject *heads = anim_json_append_object (anim_json_add_array (table, "timeTableHeaders"));
  JsonObject *field = anim_json_append_object (anim_json_add_array (table, "fields"));

  json_object_set_int_member (heads, "fieldId", XDTS_CELS_FIELD);
  json_object_set_int_member (field, "fieldId", XDTS_CELS_FIELD);

  JsonArray *names = anim_json_add_array (heads, "names");
  JsonArray *tracks = anim_json_add_array (field, "tracks");

  for (guint i = 0; i < shot->leaves->len; i++)
    {
      const CelLayer *column = shot->leaves->pdata[i];

      json_array_add_string_element (names, column->name);
      add_track (tracks, column);
    }
  return anim_json_dump (root, XDTS_HEADING "\n");
}

gboolean
xdts_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
            GError **error)
{
  g_autoptr (AnimFileSet) files = anim_file_set_new (path, error);
  g_autoptr (CelShot) shot = files ? cel_shot_new (doc, cursor.layer, 0, anim_doc_get_last_frame (doc), &traits,
                                                   notes, progress, error)
                                   : NULL;
  g_autofree char *rate = anim_rate_to_string (doc->rate);

  if (!shot)
    return FALSE;
  name_columns (shot, files);
  for (guint i = 0; i < shot->leaves->len; i++)
    name_cels (shot, shot->leaves->pdata[i]);
  if (!anim_rate_equal (doc->rate, (AnimRate){ XDTS_USUAL_FPS, 1 }))
    cel_note (shot, _ ("The sheet holds no frame rate: set %s fps in the program that opens it"), rate);
  if (anim_doc_get_first_frame (doc) > 0)
    cel_note (shot, "%s", _ ("The sheet starts at the first frame, and not where the playback range does"));

  g_autoptr (GBytes) sheet = sheet_new (shot, path);

  cel_note_size (shot, sheet);
  return cel_write_pictures (shot, files, error) && anim_file_set_commit (files, sheet, error);
}
