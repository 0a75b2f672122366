/* JSON that knows where its values are, and changes to it. */
#include "io/patch.h"
#include "support.h"

static AnimLiteralTree *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return anim_literal_parse_json (bytes, error);
}

static char *
finish (AnimPatch *patch)
{
  g_autoptr (GBytes) bytes = anim_patch_finish (patch);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_as_people_save_it (void)
{
  g_autoptr (AnimLiteralTree) tree = parse (
      "\xef\xbb\xbf{ // note\r\n\"a\": 1, \"a\": [1e2, -0.5,], /* b */ \"t\": \"\\ud83d\\ude00\\n\",}", NULL);
  double numbers[2];

  g_assert_true (anim_literal_numbers (anim_literal_get (&tree->root, "a"), numbers, 2));
  g_assert_cmpfloat (numbers[0] + numbers[1], ==, 99.5);
  g_assert_cmpstr (anim_literal_text (anim_literal_get (&tree->root, "t"), NULL), ==, "😀\n");
}

static void
test_damage (void)
{
  static const char *const texts[] = { "", "{", "[1 2]", "{\"a\" 1}", "\"open", "[1] 2", "[/* 1]", "[nul]" };
  g_autofree char *deep = g_strnfill (100000, '[');

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_refused (parse (texts[i], &error), ANIM_ERROR_DAMAGED);
  g_assert_null (parse (deep, NULL));
}

static void
test_only_the_change_differs (void)
{
  g_autoptr (AnimLiteralTree) tree = parse ("{\r\n\t\"a\" : 1.50, // keep\r\n\t\"b\": [ 1 ]\r\n}", NULL);
  g_autoptr (AnimPatch) patch = anim_patch_new (tree->bytes);

  anim_patch_set_member (patch, &tree->root, "b", "2");
  anim_patch_set_member (patch, &tree->root, "c\"", "3");
  assert_text (finish (patch), "{\r\n\t\"a\" : 1.50, // keep\r\n\t\"b\": 2,\r\n\t\"c\\\"\": 3\r\n}");
}

static void
test_any_items_can_go (void)
{
  for (guint gone = 0; gone < 32; gone++)
    {
      g_autoptr (AnimLiteralTree) tree = parse ("[1, 2,\n 4, 8]", NULL);
      g_autoptr (AnimPatch) patch = anim_patch_new (tree->bytes);
      guint sum = 0;

      for (guint i = 0; i < 4; i++)
        if (gone >> i & 1)
          anim_patch_remove (patch, &tree->root, anim_literal_at (&tree->root, i));
      if (!(gone & 16))
        anim_patch_append (patch, &tree->root, "16");

      g_autofree char *text = finish (patch);
      g_autoptr (AnimLiteralTree) after = parse (text, NULL);

      for (guint i = 0; i < anim_literal_count (&after->root); i++)
        sum += (guint) anim_literal_number (anim_literal_at (&after->root, i), 0);
      g_assert_cmpuint (sum, ==, 31 - gone);
      g_assert_false (g_regex_match_simple (",\\s*]", text, 0, 0));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/patch/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/patch/damage", test_damage);
  g_test_add_func ("/patch/only-the-change-differs", test_only_the_change_differs);
  g_test_add_func ("/patch/any-items-can-go", test_any_items_can_go);
  return g_test_run ();
}
