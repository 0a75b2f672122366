/* Looking at recovery journals in tests. These need G_TEST_OPTION_ISOLATE_DIRS. */
#pragma once

#include "io/journal/journal.h"
#include "support.h"

/* The path of the only journal, or NULL if there is none. */
char *test_find_journal (void);

/* Waits for it to be idle, and compares what a crash would leave with doc. */
void test_assert_journal_holds (AnimJournal *journal, AnimDoc *doc);

/* A new shot whose paper has that many tiles of noise, in rows of 16. */
AnimDoc *test_noisy_doc (int n_tiles);

/* The layer of that which is there to be drawn on. */
#define TEST_NOISY_LAYER 3
