#include "cli/fight-options.h"
#include "exchange/team/diff-fights.h"
#include "exchange/team/diff-text.h"
#include "exchange/team/loading.h"

#include <glib/gi18n.h>

static MsExit run(MsCli *cli, GError **error) {
  gboolean json = FALSE, markdown = FALSE, win_rate = FALSE, git = FALSE;
  g_auto(MsFightOptions) options = {0};
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, N_("Print patch notes in Markdown")},
      {"win-rate", 0, 0, G_OPTION_ARG_NONE, &win_rate,
       N_("Also fight each breed and encounter that the changes reach")},
      {"fights", 0, 0, G_OPTION_ARG_STRING, &options.fights_text,
       N_("Fights for each, in each version (2000)"), "N"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &options.seed_text, N_("The seed of their luck (1)"),
       "S"},
      {"git", 0, 0, G_OPTION_ARG_NONE, &git,
       N_("Take the arguments that git gives a diff command")},
      G_OPTION_ENTRY_NULL,
  };
  const char *const *arguments = ms_cli_parse(cli, entries, 1, 9, error);
  if (!arguments || !ms_fight_options_read(&options, MS_DIFF_FIGHTS, error))
    return MS_EXIT_USAGE;
  guint count = g_strv_length((char **)arguments);
  if (git && count == 1) /* an unmerged path */
    return MS_EXIT_DONE;
  if (git ? count < 7 : count != 2)
    return ms_cli_usage_error(error, _("Give two projects: the old one, then the new one."));
  if (json && markdown)
    return ms_cli_usage_error(error, _("Give --json or --markdown, not both."));

  g_auto(MsLoading) old = {arguments[git ? 1 : 0], .optional = git, .resolve = true};
  g_auto(MsLoading) new = {arguments[git ? 4 : 1], .optional = git, .resolve = true};
  if (!ms_load_together((MsLoading *[]){&old, &new}, 2, error))
    return MS_EXIT_USAGE;
  g_autoptr(MsDiff) diff = ms_diff_new(old.document, new.document);
  if (win_rate && !ms_diff_measure_wins(diff, options.fights, options.seed, &options.work, error))
    return MS_EXIT_USAGE;
  g_autofree char *report =
      json ? ms_diff_dup_json(diff)
           : ms_diff_dup_text(diff, markdown ? MS_DIFF_MARKDOWN : MS_DIFF_TEXT);
  if (git && !json)
    printf("%s%s\n\n", markdown ? "# " : "=== ", arguments[0]);
  (void)fputs(report, stdout);
  return MS_EXIT_DONE;
}

const MsCommand ms_command_diff = {
    .name = "diff",
    .arguments = "OLD NEW",
    .summary = N_("List what differs between two projects, by row and cell"),
    .details = N_("Each change comes with the cells that inherit it or are computed from it."),
    .example = "diff release.monstersheet forest.monstersheet --markdown --win-rate",
    .run = run,
};
