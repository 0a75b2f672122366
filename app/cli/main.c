#include "base/error.h"
#include "cli.h"
#include "clips.h"
#include "locations.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

enum
{
  EXIT_USAGE = 2
};

static const CliCommand *const commands[] = { &cli_render, &cli_convert,  &cli_info,     &cli_tracks,
                                              &cli_lint,   &cli_lip_sync, &cli_thumbnail };

static void
print_help (FILE *to)
{
  fprintf (to, "%s\n\n", _ ("Usage: pegbar-cli COMMAND [OPTION…]"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (to, "  %s %s\n      %s\n", commands[i]->name, _ (commands[i]->arguments),
             _ (commands[i]->summary));
  fprintf (to, "\n%s\n",
           _ ("“pegbar-cli COMMAND --help” lists a command’s options, and --version prints the version.\n"
              "Exit status: 0 done, 1 failed, 2 wrong usage."));
}

static gboolean
run_command (const CliCommand *command, int argc, char **argv, GError **error)
{
  g_autofree char *program = g_strconcat ("pegbar-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->arguments));
  g_autoptr (GError) bad_option = NULL;
  g_auto (GStrv) files = NULL;
  const GOptionEntry rest[] = { { G_OPTION_REMAINING, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY,
                                  &files, NULL, NULL },
                                G_OPTION_ENTRY_NULL };

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  if (command->add_options)
    command->add_options (context);
  cli_add_input_options (context);
  cli_add_clip_options (context);
  g_option_context_add_main_entries (context, rest, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &bad_option))
    return anim_fail (error, ANIM_ERROR_USAGE, "%s", bad_option->message);
  if (!files || g_strv_length (files) != (guint) command->n_files)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("Usage: %s %s"), program, _ (command->arguments));
  if (command->run (files, error))
    return TRUE;
  cli_suggest_remedies (files[0], *error);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  if (g_str_equal (argv[1], "--version"))
    return printf ("pegbar-cli %s\n", PEGBAR_VERSION) > 0;
  if (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h") || g_str_equal (argv[1], "help"))
    {
      print_help (stdout);
      return TRUE;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i]->name))
      return run_command (commands[i], argc - 1, argv + 1, error);
  return anim_fail (error, ANIM_ERROR_USAGE, _ ("There is no command “%s”; pegbar-cli --help lists them"),
                    argv[1]);
}

static void
print_as_is (const char *text)
{
  fputs (text, stdout);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  pb_use_translations ();
  g_set_print_handler (print_as_is);
  if (argc < 2)
    {
      print_help (stderr);
      return EXIT_USAGE;
    }
  if (run (argc, argv, &error) && (fflush (stdout) != 0 || ferror (stdout)))
    anim_fail_errno (&error, _ ("standard output"), errno);
  if (!error)
    return EXIT_SUCCESS;
  cli_report ("%s", error->message);
  cli_resume_signal ();
  return g_error_matches (error, ANIM_ERROR, ANIM_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
