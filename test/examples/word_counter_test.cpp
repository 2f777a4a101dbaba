// build: costly
#include "../../examples/word_frequency/word_counter.h"

#include <cctype>
#include <string>

#include "support/support.h"

namespace word_counter_test {

using example::word_counts;

word_counts count_in_blocks(std::string_view text, std::size_t block) {
  example::word_counter counter(impel::device);
  for (std::size_t at = 0; at < text.size(); at += block) counter.add(text.substr(at, block));
  return counter.finish();
}

word_counts count(std::string_view text) { return count_in_blocks(text, text.size()); }

word_counts count_by_loop(const std::string& text) {
  word_counts counts;
  std::string word;
  for (const char character : text + ' ') {
    const auto byte = static_cast<unsigned char>(character);
    if (byte > 127 || std::isalpha(byte) != 0) {
      word += static_cast<char>(std::tolower(byte));
    } else if (!word.empty()) {
      ++counts[word];
      word.clear();
    }
  }
  return counts;
}

std::string random_text(std::size_t length, std::string_view alphabet) {
  test::random_bits bits(length);
  std::string text(length, ' ');
  for (char& character : text) character = alphabet[bits.below(alphabet.size())];
  return text;
}

TEST(WordCounter, FindsNoWordsInATextWithoutLetters) {
  for (const char* text : {"", " ", "12 @[`{ \r\n"}) EXPECT_TRUE(count(text).empty()) << text;
}

TEST(WordCounter, FoldsAsciiCaseOnly) {
  EXPECT_EQ(count("The tHE \xC3\x89t\xC3\xA9 \xC3\xA9T\xC3\xA9 the"),
            (word_counts{{"the", 3}, {"\xC3\x89t\xC3\xA9", 1}, {"\xC3\xA9t\xC3\xA9", 1}}));
}

TEST(WordCounter, EndsWordsAtLineEndsDigitsAndNulBytes) {
  EXPECT_EQ(count(std::string("a\r\nb1a\0b'a", 10)), (word_counts{{"a", 3}, {"b", 2}}));
}

TEST(WordCounter, TakesAByteOrderMarkAsLettersLikeAnyBytesPastAscii) {
  EXPECT_EQ(count("\xEF\xBB\xBFOne one"), (word_counts{{"\xEF\xBB\xBFone", 1}, {"one", 1}}));
}

TEST(WordCounter, ClassifiesEveryByteAsAPlainLoopDoes) {
  std::string text;
  for (int byte = 0; byte < 256; ++byte) text += {' ', 'x', static_cast<char>(byte), 'y', ' '};
  EXPECT_EQ(count(text), count_by_loop(text));
}

TEST(WordCounter, KeepsApartWordsThatShareAHash) {
  const std::string a = std::string(100, 'w') + 'a';
  const std::string b = std::string(100, 'w') + 'b';
  ASSERT_EQ(example::hash_word{a.c_str()}(0), example::hash_word{b.c_str()}(0));
  EXPECT_EQ(count(' ' + a + ' ' + b + ' ' + a + ' ' + a + "a " + b + ' '),
            (word_counts{{a, 2}, {b, 2}, {a + 'a', 1}}));
}

TEST(WordCounter, CountsWordsLongerThanABlock) {
  const std::string word(5000, 'z');
  EXPECT_EQ(count_in_blocks(word + ' ' + word, 64), (word_counts{{word, 2}}));
}

TEST(WordCounter, GivesTheSameCountsWhereverBlocksAreCut) {
  const std::string text = random_text(100, "abAB  ");
  for (const std::size_t block : {1U, 2U, 3U, 7U, 99U}) {
    EXPECT_EQ(count_in_blocks(text, block), count_by_loop(text)) << "blocks of " << block;
  }
}

TEST(WordCounter, MatchesAPlainLoopOnALongText) {
  const std::string text = random_text(200'000, "abcdABCD\x80\xFF .\n");
  EXPECT_TRUE(count_in_blocks(text, 150'000) == count_by_loop(text));
}

TEST(WordCounter, ListsTiesInByteOrder) {
  const word_counts counts{{"b", 2}, {"\xC3\xA9", 2}, {"z", 5}, {"a", 2}, {"rare", 1}};
  using list = decltype(example::commonest(counts, 0));
  EXPECT_EQ(example::commonest(counts, 4), (list{{"z", 5}, {"a", 2}, {"b", 2}, {"\xC3\xA9", 2}}));
  EXPECT_EQ(example::commonest(counts, 99).size(), counts.size());
}

}  // namespace word_counter_test
