/* Hands the target that MS_FUZZ_TARGET names to libFuzzer. The last argument, if it is a folder, is
 * the corpus, and gets the target's seeds. */
#include "fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer names these */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const MsFuzzTarget *target = ms_fuzz_targets;

/* GLib's own way to end is a trap, after which libFuzzer would not keep the input. */
static void abort_on_warning(const char *domain, GLogLevelFlags level, const char *message,
                             gpointer unused) {
  /* libgsf 1.14.50 causes this, harmlessly, for a zip entry with an impossible date. */
  if (g_str_has_prefix(message, "g_date_time_unref:"))
    return;
  g_log_default_handler(domain, level, message, NULL);
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    abort();
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  while (target->name && g_strcmp0(target->name, g_getenv("MS_FUZZ_TARGET")) != 0)
    target++;
  if (!target->name) {
    g_printerr("MS_FUZZ_TARGET must name a target in tests/fuzz/targets.c.\n");
    exit(EXIT_FAILURE);
  }
  g_log_set_default_handler(abort_on_warning, NULL);

  const char *corpus = (*argv)[*argc - 1];
  g_autoptr(GPtrArray) seeds = ms_fuzz_dup_seeds(target);
  for (guint i = 0; i < seeds->len && g_file_test(corpus, G_FILE_TEST_IS_DIR); i++) {
    g_autofree char *path = g_strdup_printf("%s/seed-%u", corpus, i);
    g_file_set_contents(path, g_bytes_get_data(seeds->pdata[i], NULL),
                        (gssize)g_bytes_get_size(seeds->pdata[i]), NULL);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  target->run(input);
  return 0;
}
/* NOLINTEND(readability-identifier-naming) */
