#include "targets.h"

#include "base/error.h"
#include "base/text.h"
#include "bundle.h"
#include "exercise.h"
#include "io/clips/clip-format.h"
#include "io/gwo/lua-table.h"
#include "io/lip-sync/lip-sync.h"
#include "io/palette/palette-file.h"
#include "io/text-file.h"
#include "io/xml-salvage.h"
#include "paint/preset-file.h"
#include "paint/swatch.h"

#include <fcntl.h>

#define MOST_BYTES ((gsize) 16 << 20)

/* What no reader of ours takes would go to FFmpeg, which has fuzzers of its own. */
static gboolean
is_ours (const char *path)
{
  g_autoptr (GBytes) head = anim_file_read_start (path, 2, NULL);
  AnimInput input = { .path = path,
                      .is_folder = g_file_test (path, G_FILE_TEST_IS_DIR),
                      .options = &(AnimOpenOptions){ 0 } };
  g_autoptr (AnimZip) zip =
      head && g_str_equal (g_bytes_get_data (head, NULL), "PK") ? anim_zip_open (path, NULL) : NULL;

  input.zip = zip;
  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if (*format != &anim_format_media && (*format)->recognise (&input))
      return TRUE;
  return FALSE;
}

static gboolean
run_document (const char *path, const char *folder, GError **error)
{
  if (!is_ours (path))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, "It is in none of the formats");

  g_autoptr (AnimOpened) opened = anim_open (path, error);

  if (opened)
    fuzz_exercise (opened, folder);
  return opened != NULL;
}

/* What is refused is salvaged. That may fail too, but if it does not, it must give a document like any other.
 */
static gboolean
run_salvage (const char *path, const char *folder, GError **error)
{
  if (run_document (path, folder, error))
    return TRUE;

  g_autoptr (AnimDamage) damage = anim_damage_new ();
  g_autoptr (GBytes) head = anim_file_read_start (path, 2, NULL);
  gboolean may_be_ours = is_ours (path) || (head && g_str_equal (g_bytes_get_data (head, NULL), "PK"));
  g_autoptr (AnimOpened) opened =
      may_be_ours ? anim_open_with (path, &(AnimOpenOptions){ damage }, NULL) : NULL;

  if (opened && anim_doc_detach (opened->doc, damage, 1, NULL, NULL))
    fuzz_exercise (opened, folder);
  return FALSE;
}

static gboolean
run_zip (const char *path, const char *folder, GError **error)
{
  g_autoptr (AnimDamage) damage = anim_damage_new ();
  g_autoptr (AnimZip) strict = anim_zip_open (path, NULL);
  g_autoptr (AnimZip) zip = anim_zip_open_fd (open (path, O_RDONLY | O_CLOEXEC), damage, error);

  for (guint i = 0; zip && i < anim_zip_get_names (zip)->len; i++)
    {
      const char *name = anim_zip_get_names (zip)->pdata[i];
      g_autoptr (GBytes) whole = anim_zip_read (zip, name, MOST_BYTES, NULL);
      g_autoptr (GBytes) part = anim_zip_read_part (zip, name, 1, 8, NULL);
      g_autoptr (GBytes) listed = strict ? anim_zip_read (strict, name, MOST_BYTES, NULL) : NULL;
      g_autoptr (xmlDoc) xml =
          !whole && g_str_has_suffix (name, ".xml") ? anim_xml_salvage (zip, name, damage, NULL) : NULL;

      g_assert_true (!listed || (whole && g_bytes_equal (listed, whole)));
      g_assert_true (!part || g_bytes_get_size (part) == 8);
    }
  return zip != NULL;
}

/* A script alone goes straight to the parser, which is many times as quick as opening its pack. */
static gboolean
run_lua (const char *path, const char *folder, GError **error)
{
  if (!anim_path_has_extension (path, "lua"))
    return run_document (path, folder, error);

  g_autoptr (GBytes) bytes = anim_file_read_start (path, MOST_BYTES, error);
  g_autoptr (GArray) unread = g_array_new (FALSE, FALSE, sizeof (AnimLuaUnread));
  g_autoptr (AnimLiteralTree) tree = bytes ? anim_lua_parse_table (bytes, "config", unread, error) : NULL;

  return tree != NULL;
}

static gboolean
run_exchange (const char *path, const char *folder, GError **error)
{
  if (!anim_path_has_extension (path, "dat") && !anim_path_has_extension (path, "tsv"))
    return run_document (path, folder, error);

  g_autoptr (AnimLipSync) file = anim_lip_sync_open (path, error);
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (64, 64, (AnimRate){ 24000, 1001 }, 24);
  AnimLayer *layer = anim_layer_get_child (doc->root, 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) keys =
      file ? anim_lip_sync_place (file, doc, layer, (AnimLipSyncTiming){ .frame = 3 }, error) : NULL;
  g_autoptr (AnimDoc) exposed = keys ? anim_doc_expose_names (doc, layer->id, keys, names, error) : NULL;

  return exposed != NULL;
}

static gboolean
run_palette (const char *path, const char *folder, GError **error)
{
  AnimPreset preset;

  if (!anim_path_has_extension (path, "myb") && !anim_path_has_extension (path, "json"))
    {
      g_autoptr (AnimPaletteFile) file = anim_palette_file_open (path, error);

      return file != NULL;
    }
  if (!anim_preset_read (path, &preset, error))
    return FALSE;
  g_bytes_unref (anim_swatch_draw (anim_preset_get_brush (&preset, 1), 48, 24, 1));
  return TRUE;
}

const FuzzTarget fuzz_targets[] = {
  { "native", "input.pegbar", run_salvage },
  { "journal", "input.journal", run_salvage },
  { "kra", "input.kra", run_salvage },
  { "zip", "input.zip", run_zip },
  { "stf", "input.stf", run_document },
  { "psx", "input.asset", run_document },
  { "gltf", "input.gltf", run_document },
  { "bedrock", "input.animation.json", run_document },
  { "lua", "input.lua", run_lua },
  { "fmtion", "input.fmtion", run_document },
  { "exchange", "input.xdts", run_exchange },
  { "svg", "input.svg", run_document },
  { "palette", "input.gpl", run_palette },
  { NULL },
};

GError *
fuzz_target_run (const FuzzTarget *target, const guint8 *data, gsize size)
{
  g_autofree char *folder = g_dir_make_tmp ("pegbar-fuzz-XXXXXX", NULL);
  GError *error = NULL;

  g_assert_nonnull (folder);

  g_autofree char *inputs = g_build_filename (folder, "in", NULL);
  g_autoptr (GArray) parts = fuzz_bundle_split (data, size, target->usual_file);
  g_autofree char *path = fuzz_bundle_write (parts, inputs);
  gboolean read = target->run (path, folder, &error);

  fuzz_folder_remove (folder);
  g_assert_true (read == (error == NULL));
  if (error)
    fuzz_check_text (error->message);
  return error;
}
