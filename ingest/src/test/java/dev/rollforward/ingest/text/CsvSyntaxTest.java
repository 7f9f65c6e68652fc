package dev.rollforward.ingest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ingest.BadRecordException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CsvSyntaxTest {
  private static final String CHARACTERS = "a,\" N#";

  @Test
  void theFastPathSplitsEveryShortRecordAsTheLibraryDoes() throws BadRecordException {
    CsvSyntax syntax = CsvSyntax.under("a,b", ',', "N");
    List<String> records = List.of("");
    int simple = 0;
    for (int length = 0; length <= 6; length++) {
      for (String text : records) {
        List<@Nullable String> cells = syntax.splitSimple(text);
        if (cells != null) {
          assertThat(cells).as(text).isEqualTo(syntax.splitAny(text));
          simple++;
        }
      }
      records =
          records.stream()
              .flatMap(text -> CHARACTERS.chars().mapToObj(last -> text + (char) last))
              .toList();
    }
    assertThat(simple).isGreaterThan(10_000);
  }

  @Test
  void theFastPathTakesQuotedCellsAndLeavesPaddedOnes() {
    assertThat(CsvSyntax.under("a,b", ',', "N").splitSimple("\"a,b\",,\"\",N,\"N\""))
        .containsExactly("a,b", null, "", null, "N");
    assertThat(CsvSyntax.under("a, b", ',', null).splitSimple("1, 2")).isNull();
  }
}
