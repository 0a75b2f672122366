#include "easel.h"
#include "io/format.h"

#define OPENING_FRAME 16

int
main (int argc, char **argv)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GError) error = NULL;
  AnimDocDraft *blank = anim_doc_draft_new (DEMO_WIDTH, DEMO_HEIGHT, (AnimRate){ 24, 1 });

  g_return_val_if_fail (argc == 2, EXIT_FAILURE);
  anim_doc_draft_set_range (blank, 0, DEMO_FRAMES - 1);

  Easel easel = { .doc = anim_doc_draft_freeze (blank), .random = random };

  demo_draw_scenery (&easel);
  demo_draw_fox (&easel);

  AnimCursor on_fox = { OPENING_FRAME, easel.at.layer };

  demo_draw_grass (&easel);

  /* The curves close their loop one frame past the end, and took the range with them. */
  g_autoptr (AnimDocDraft) shot = anim_doc_draft_new_from (easel.doc);

  anim_doc_unref (easel.doc);
  anim_doc_draft_set_range (shot, 0, DEMO_FRAMES - 1);
  if (!anim_format_native.write (shot, on_fox, argv[1], NULL, &error))
    g_printerr ("%s\n", error->message);
  return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
