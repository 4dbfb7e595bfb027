#include "sheet/needle.h"

#include <string.h>

struct MsNeedle {
  GRegex *regex;
  char *text;
  gsize length;
  MsFindFlags flags;
  char lower, upper; /* its first byte */
  bool has_case;     /* beyond ASCII, so that only the regex can tell */
};

MsNeedle *ms_needle_new(const char *text, MsFindFlags flags) {
  g_autofree char *escaped = g_regex_escape_string(text, -1);
  g_autofree char *pattern =
      g_strdup_printf(flags & MS_FIND_WHOLE_CELL ? "\\A%s\\z" : "%s", escaped);
  MsNeedle *needle = g_new(MsNeedle, 1);
  *needle = (MsNeedle){
      .regex = g_regex_new(pattern, flags & MS_FIND_MATCH_CASE ? 0 : G_REGEX_CASELESS, 0, NULL),
      .text = g_strdup(text),
      .length = strlen(text),
      .flags = flags,
      .lower = g_ascii_tolower(text[0]),
      .upper = g_ascii_toupper(text[0]),
  };
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    needle->has_case |= letter > 127 && g_unichar_toupper(letter) != g_unichar_tolower(letter);
  }
  return needle;
}

void ms_needle_free(MsNeedle *needle) {
  g_clear_pointer(&needle->regex, g_regex_unref);
  g_free(needle->text);
  g_free(needle);
}

/* Most cells are a few bytes long, and a call to strcasestr() costs more than searching them. */
static bool scan(const MsNeedle *needle, const char *text) {
  for (; *text; text++)
    if ((*text == needle->lower || *text == needle->upper) &&
        g_ascii_strncasecmp(text, needle->text, needle->length) == 0)
      return true;
  return false;
}

/* The regex costs a hundred times as much as a scan, so it sees only the texts that need it. */
bool ms_needle_is_in(const MsNeedle *needle, const char *text) {
  if (!needle->regex)
    return false;
  if (needle->has_case)
    return !g_str_is_ascii(text) && g_regex_match(needle->regex, text, 0, NULL);
  return scan(needle, text) &&
         (!(needle->flags & MS_FIND_WHOLE_CELL) || strlen(text) == needle->length) &&
         (!(needle->flags & MS_FIND_MATCH_CASE) || strstr(text, needle->text));
}

char *ms_needle_dup_replaced(const MsNeedle *needle, const char *text, const char *replacement) {
  return g_regex_replace_literal(needle->regex, text, -1, 0, replacement, 0, NULL);
}
