// build: costly
#include "../../examples/word_frequency/word_counter.h"

#include <string>
#include <utility>
#include <vector>

#include "support/support.h"
#include "support/thrown.h"

namespace word_counter_test {

using example::word_counts;

word_counts count_in_blocks(std::string_view text, std::size_t block) {
  example::word_counter counter(impel::device);
  for (std::size_t at = 0; at < text.size(); at += block) counter.add(text.substr(at, block));
  return counter.finish();
}

word_counts count(std::string_view text) { return count_in_blocks(text, text.size()); }

std::string encoded(std::int32_t code) {
  std::uint8_t bytes[4];
  return {bytes, bytes + utf8proc_encode_char(code, bytes)};
}

word_counts count_by_loop(std::string text) {
  text += ' ';
  word_counts counts;
  std::string word;
  for (std::size_t at = 0; at < text.size();) {
    std::int32_t code = 0;
    at += static_cast<std::size_t>(
        utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(&text[at]), -1, &code));
    const char kind = *utf8proc_category_string(code);
    if (kind == 'L' || kind == 'M') {
      word += encoded(code);
    } else if (!word.empty()) {
      ++counts[example::folded(std::exchange(word, {})).value()];
    }
  }
  return counts;
}

/// Has letters and separators of every length, and a mark.
std::string random_text(std::size_t length) {
  const std::vector<std::string> alphabet{"a", "A", "e", "é",  "É",      "\u0301", "語",
                                          "𐐀", "𐐨", " ", "\n", "\u00A0", "—",      "😀"};
  test::random_bits bits(length);
  std::string text;
  while (text.size() < length) text += alphabet[bits.below(alphabet.size())];
  return text;
}

TEST(WordCounter, FindsNoWordsInATextWithoutLetters) {
  for (const char* text : {"", " ", "12 @[`{ \r\n"}) EXPECT_TRUE(count(text).empty()) << text;
}

TEST(WordCounter, FoldsCaseInFull) {
  EXPECT_EQ(
      count("The tHE École école ÉCOLE Straße STRASSE ΟΔΌΣ οδός Мир мир ﬁn FIN"),
      (word_counts{{"the", 2}, {"école", 3}, {"strasse", 2}, {"οδόσ", 2}, {"мир", 2}, {"fin", 2}}));
}

TEST(WordCounter, MergesComposedAndDecomposedSpellings) {
  EXPECT_EQ(count("E\u0301te\u0301 été ete 한 \u1112\u1161\u11AB ệ e\u0302\u0323"),
            (word_counts{{"été", 2}, {"ete", 1}, {"한", 2}, {"ệ", 2}}));
}

TEST(WordCounter, KeepsMarksInTheirWords) {
  EXPECT_EQ(count("हिन्दी। हिन्दी 日本語、日本語。"), (word_counts{{"हिन्दी", 2}, {"日本語", 2}}));
}

TEST(WordCounter, EndsWordsAtLineEndsDigitsAndNulBytes) {
  EXPECT_EQ(count(std::string("a\r\nb1a\0b'a", 10)), (word_counts{{"a", 3}, {"b", 2}}));
  EXPECT_EQ(count(std::string("to\0\r\nbe\0\0\0 to\0\n", 15)), (word_counts{{"to", 2}, {"be", 1}}));
}

TEST(WordCounter, EndsWordsAtPunctuationSpacesAndByteOrderMarks) {
  EXPECT_EQ(count("\uFEFFOne “one” one—one\u00A0one’s «one»… one²😀"),
            (word_counts{{"one", 7}, {"s", 1}}));
}

TEST(WordCounter, ClassifiesCharactersAsAPlainLoopDoes) {
  std::string text;
  for (std::int32_t code = 0; code <= 0x10FFFF; code += code < 0x900 ? 1 : 257) {
    if (utf8proc_codepoint_valid(code)) text += " x" + encoded(code) + "y ";
  }
  EXPECT_TRUE(count(text) == count_by_loop(text));
}

testing::AssertionResult is_refused(std::string_view text, std::size_t block,
                                    std::initializer_list<std::string> phrases) {
  return test::throws_saying<example::not_utf8>(phrases, [&] { count_in_blocks(text, block); });
}

TEST(WordCounter, NamesTheFirstMalformedByteAndItsLine) {
  // Latin-1, Windows-1252, a cut dash, overlong separators, a surrogate, and codes past the last.
  const std::pair<std::string, std::string> faults[] = {{"\xE9", "0xE9"},
                                                        {"—\x93", "0x93"},
                                                        {"\xE2\x80", "0xE2"},
                                                        {"\xC0\xA0", "0xC0"},
                                                        {"\xE0\x82\xA0", "0xE0"},
                                                        {"\xF0\x82\x80\x94", "0xF0"},
                                                        {"\xED\xA0\x80", "0xED"},
                                                        {"\xF4\x90\x80\x80", "0xF4"},
                                                        {"\xF8\x9F\x98\x80", "0xF8"}};
  for (const auto& [bytes, name] : faults) {
    for (const char* rest : {"", "x\n\xFF "}) {
      const std::string text = "é\n\nun " + bytes + rest;
      for (const std::size_t block : {1U, 5U, 99U})
        EXPECT_TRUE(is_refused(text, block, {"line 3 ", name, "iconv"})) << "blocks of " << block;
    }
  }
}

TEST(WordCounter, RefusesUtf16WithOrWithoutAByteOrderMark) {
  for (const std::u16string_view units :
       {u"\uFEFFone", u"\uFEFF語", u"one", u"да нет", u"да\n", u"हम तुम"}) {
    std::string little;
    std::string big;
    for (const char16_t unit : units) {
      little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
      big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
    }
    EXPECT_TRUE(is_refused(little, 99, {"UTF-16", "iconv"}));
    EXPECT_TRUE(is_refused(big, 99, {"UTF-16", "iconv"}));
  }
  EXPECT_TRUE(is_refused({"one\ntwo\ns\0i\0x\0", 14}, 7, {"line 3 ", "UTF-16"}));
}

TEST(WordCounter, KeepsApartLongWordsThatStartAlike) {
  const std::string a = std::string(100, 'w') + 'a';
  const std::string b = std::string(100, 'w') + 'b';
  EXPECT_EQ(count(' ' + a + ' ' + b + ' ' + a + ' ' + a + "a " + b + ' '),
            (word_counts{{a, 2}, {b, 2}, {a + 'a', 1}}));
}

TEST(WordCounter, CountsWordsOnBothSidesOfTheLongestThatIsCompared) {
  std::string text;
  word_counts expected;
  for (std::size_t length = example::long_word - 2; length < example::long_word + 2; ++length) {
    for (const char last : {'a', 'b', 'a'}) {
      const std::string word = std::string(length - 1, 'w') + last;
      text += ' ' + word + ' ';
      ++expected[word];
    }
  }
  EXPECT_EQ(count(text), expected);
}

TEST(WordCounter, CountsWordsLongerThanABlock) {
  const std::string word(5000, 'z');
  EXPECT_EQ(count_in_blocks(word + ' ' + word, 64), (word_counts{{word, 2}}));
}

TEST(WordCounter, GivesTheSameCountsWhereverBlocksAreCut) {
  const std::string text = random_text(100);
  for (const std::size_t block : {1U, 2U, 3U, 7U, 99U}) {
    EXPECT_EQ(count_in_blocks(text, block), count_by_loop(text)) << "blocks of " << block;
  }
}

TEST(WordCounter, MatchesAPlainLoopOnALongText) {
  const std::string text = random_text(200'000);
  EXPECT_TRUE(count_in_blocks(text, 150'000) == count_by_loop(text));
}

TEST(WordCounter, ListsTiesInByteOrder) {
  const word_counts counts{{"b", 2}, {"\xC3\xA9", 2}, {"z", 5}, {"a", 2}, {"rare", 1}};
  using list = decltype(example::commonest(counts, 0));
  EXPECT_EQ(example::commonest(counts, 4), (list{{"z", 5}, {"a", 2}, {"b", 2}, {"\xC3\xA9", 2}}));
  EXPECT_EQ(example::commonest(counts, 99).size(), counts.size());
}

}  // namespace word_counter_test
