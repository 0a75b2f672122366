/* Fails each call that a save or the journal makes on the disk, in turn. The linker sends the engine's calls
 * here. */
#include "support-journal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum
{
  FAIL_ONCE,
  FAIL_FROM_THEN_ON,
  BE_KILLED,
} Fate;

static atomic_int countdown = -1; /* of calls before the one that fails */
static atomic_bool has_struck;
static atomic_bool is_plain; /* a file system with no links and no nameless files, such as FAT */
static Fate fate;

static gboolean
strikes (int code)
{
  if (countdown < 0 || countdown-- > 0)
    return FALSE;
  if (fate == BE_KILLED)
    _exit (EXIT_FAILURE);
  countdown = fate == FAIL_FROM_THEN_ON ? 0 : -1;
  has_struck = TRUE;
  errno = code;
  return TRUE;
}

static gboolean
lacks (int code)
{
  errno = is_plain ? code : errno;
  return is_plain;
}

#define WRAP(type, name, parameters, arguments, fails)                                                         \
  type __real_##name parameters;                                                                               \
  type __wrap_##name parameters;                                                                               \
  type __wrap_##name parameters { return (fails) ? -1 : __real_##name arguments; }

// NOLINTBEGIN(bugprone-macro-parentheses)
WRAP (ssize_t, write, (int fd, const void *data, size_t size), (fd, data, size), strikes (ENOSPC))
WRAP (ssize_t, pwrite64, (int fd, const void *data, size_t size, off_t at), (fd, data, size, at),
      strikes (ENOSPC))
WRAP (int, fsync, (int fd), (fd), strikes (EIO))
WRAP (int, fdatasync, (int fd), (fd), strikes (EIO))
WRAP (int, rename, (const char *from, const char *to), (from, to), strikes (EROFS))
WRAP (int, link, (const char *from, const char *to), (from, to), lacks (EPERM) || strikes (ENOSPC))
WRAP (int, linkat, (int a, const char *from, int b, const char *to, int flags), (a, from, b, to, flags),
      strikes (ENOSPC))
WRAP (int, open64, (const char *path, int flags, int mode), (path, flags, mode),
      ((flags & O_TMPFILE) == O_TMPFILE && lacks (ENOTSUP)) || strikes (EROFS))
// NOLINTEND(bugprone-macro-parentheses)

int __real_close (int fd);
int __wrap_close (int fd);

/* A server may report a failed write only here. The descriptor is closed all the same. */
int
__wrap_close (int fd)
{
  return __real_close (fd) != 0 || strikes (EDQUOT) ? -1 : 0;
}

static void
arm (int call, Fate chosen)
{
  fate = chosen;
  has_struck = FALSE;
  countdown = call;
}

static gboolean
disarm (void)
{
  countdown = -1;
  return has_struck;
}

/* Which of two documents a file holds, whole. */
static AnimDoc *
identify (const char *path, AnimDoc *old, AnimDoc *new)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);

  AnimDoc *found = anim_doc_get_last_frame (opened->doc) == anim_doc_get_last_frame (old) ? old : new;

  test_assert_same_docs (found, opened->doc);
  return found;
}

static guint
count_hidden_files (const char *beside)
{
  g_autofree char *folder = g_path_get_dirname (beside);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name = NULL; (name = g_dir_read_name (listing));)
    count += name[0] == '.';
  return count;
}

static gboolean
save (AnimDoc *doc, const char *path, GError **error)
{
  return anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, error);
}

static void
test_each_call_of_a_save_fails (void)
{
  g_autofree char *path = test_path_new ("shot.pegbar");
  g_autofree char *backup = anim_path_dup_backup (path);
  g_autoptr (AnimDoc) old = test_doc_parse ("A-B");
  g_autoptr (AnimDoc) new = test_doc_parse ("CD");

  for (int round = 0; round < 4; round++)
    {
      int n_failed = 0;

      is_plain = round / 2;
      for (int call = 0, struck = TRUE; struck; call++)
        {
          g_autoptr (GError) error = NULL;

          g_assert_true (save (old, path, NULL));
          g_unlink (backup);
          arm (call, round % 2 ? FAIL_FROM_THEN_ON : FAIL_ONCE);

          gboolean saved = save (new, path, &error);

          struck = disarm ();
          g_assert_true (saved ? identify (path, old, new) == new
                               : struck &&g_str_has_prefix (error->message, path));
          g_assert_true (identify (path, old, new) == old || identify (backup, old, new) == old);
          g_assert_cmpuint (count_hidden_files (path), ==, 0);
          n_failed += !saved;
        }
      g_assert_cmpint (n_failed, >, 10);
    }
}

/* The system reports a failed sync once, so the one that runs beside the writing must not be ignored. It fails
 * before any large backup is freed, since the thread that does that makes a call too. */
static void
test_an_early_sync_fails (void)
{
  const gsize size = (gsize) 20 << 20;
  g_autofree char *path = test_path_new ("large");
  g_autofree char *backup = anim_path_dup_backup (path);
  g_autofree char *zeros = g_malloc0 (size + 3);

  for (gsize round = 0; round < 4; round++)
    {
      g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_BACKED_UP, NULL);
      g_autoptr (GError) error = NULL;

      arm (round == 1 ? 1 : -1, FAIL_ONCE);
      g_assert_true (anim_atomic_file_write (file, zeros, size + round, NULL));
      g_assert_cmpint (anim_atomic_file_commit (file, &error), ==, round != 1);
      g_assert_cmpint (disarm (), ==, round == 1);
      g_assert_cmpint (anim_stamp_of_path (path).size, ==, size + (round == 1 ? 0 : round));
    }
  g_assert_cmpint (anim_stamp_of_path (backup).size, ==, size + 2);
}

/* The child starts the test program anew, since threads do not survive a fork. */
static void
test_a_kill_at_each_call_of_a_save (void)
{
  g_autoptr (AnimDoc) old = test_doc_parse ("A-B");
  g_autoptr (AnimDoc) new = test_doc_parse ("CD");
  g_autofree char *path = test_path_new ("shot.pegbar");
  g_autofree char *backup = anim_path_dup_backup (path);
  int status = EXIT_FAILURE;
  int call = 0;

  for (; status != EXIT_SUCCESS; call++)
    {
      g_autofree char *number = g_strdup_printf ("%d", call);

      g_assert_true (save (old, path, NULL));
      g_unlink (backup);
      g_assert_true (
          g_spawn_sync (NULL, (char *[]){ (char *) "/proc/self/exe", (char *) "--die-at", number, path, NULL },
                        NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
      g_assert_true (WIFEXITED (status) && WEXITSTATUS (status) <= EXIT_FAILURE);
      g_assert_true (identify (path, old, new) == old || identify (backup, old, new) == old);
    }
  g_assert_cmpint (call, >, 20);
  g_assert_true (identify (path, old, new) == new);
}

static int
save_and_die (int call, const char *path)
{
  g_autoptr (AnimDoc) new = test_doc_parse ("CD");

  arm (call, BE_KILLED);

  gboolean saved = save (new, path, NULL);

  disarm ();
  return saved ? EXIT_SUCCESS : EXIT_FAILURE + 1;
}

static void
test_each_call_of_the_journal_fails (void)
{
  g_autoptr (AnimDoc) old = test_doc_parse ("A-B");
  g_autoptr (AnimDoc) new = test_doc_parse ("CD");
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);

  for (int round = 0; round < 2; round++)
    for (int call = 0, struck = TRUE; struck; call++)
      {
        g_autoptr (GError) error = NULL;

        anim_journal_put (journal, &(AnimJournalState){ old });
        test_assert_journal_holds (journal, old);
        arm (call, round ? FAIL_FROM_THEN_ON : FAIL_ONCE);
        anim_journal_put (journal, &(AnimJournalState){ new });
        anim_journal_wait (journal, TRUE);
        struck = disarm ();

        AnimJournalStatus status = anim_journal_get_status (journal, &error);
        g_autofree char *path = test_find_journal ();

        g_assert_true (struck || call > 1);
        g_assert_cmpint (status.safe == status.n_put, ==, error == NULL);
        g_assert_true (identify (path, old, new) == new || (error && round));
      }
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "--die-at"))
    return save_and_die ((int) g_ascii_strtoll (argv[2], NULL, 10), argv[3]);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/save-faults/early-sync", test_an_early_sync_fails);
  g_test_add_func ("/save-faults/failing", test_each_call_of_a_save_fails);
  g_test_add_func ("/save-faults/killed", test_a_kill_at_each_call_of_a_save);
  g_test_add_func ("/save-faults/journal", test_each_call_of_the_journal_fails);
  return g_test_run ();
}
