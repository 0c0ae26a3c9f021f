#include "text/secrets.h"

#include <catch2/catch.hpp>
#include <random>

#include "text/unicode.h"

namespace memx::text {
namespace {

// `marked` has «» around each secret.
void check_masking(std::string_view marked) {
  std::string content;
  std::string expected;
  bool secret = false;
  for (size_t at = 0; at < marked.size();) {
    const char32_t c = next_code_point(marked, at);
    if (c == U'«' || c == U'»') {
      secret = c == U'«';
    } else {
      append_code_point(content, c);
      append_code_point(expected, secret ? U'*' : c);
    }
  }
  mask_secrets(content);
  CHECK(content == expected);
}

}  // namespace

TEST_CASE("passwords in prose are masked") {
  check_masking(GENERATE(
      "I live in Leeds and my wifi password is «made-up-heron-7».",
      "my password is «swordfish» and I like tea", "The password for the guest network is «Tulip99!»",
      "I changed my password to «marzipan», finally.", "my passphrase is «purple monkey dish washer».",
      "Password: «pässwörd1» (for Zoë)", "«hunter22» is my password", "my password's «qwerty123»",
      "the password is \"«open sesame»\"", "My password is now «Winter2024».",
      "log in with user bob and password «b0bsecret»", "My PIN is «4821».", "the door code is «19 84»",
      "cvv «123»", "My SSN is «000-12-3456».", "Here's my password, «Zebra!crossing7», keep it safe",
      "my password is «1 Fine Day»", "my password is «sunflower», remember that",
      "the admin password is «admin»", "My password is «Bluebell», and my name is Ann.",
      "my password is «iloveskiing»", "the password is the word «pelican42»", "wifi password - «heron77»"));
}

TEST_CASE("passwords are masked however they are worded") {
  check_masking(GENERATE(
      "The passwords are «Alpha123» and «Bravo456»", "my new password will be «Paris2024»",
      "my password is «Blessed»", "I always use the password «sunshine»", "my password? It's «dragonfly»",
      "Use admin / «S3cr3tPass!» to log in", "login: bob, pass: «tiger123»",
      "My password is: «correct horse battery staple»", "**Password:** «swordfish»",
      "My password is «hunter2» and my old one was «hunter1»", "| password | «swordfish» |",
      "Password\n«hunter22»", "<password>«swordfish»</password>", "mysql -u root -p«tiger» shop",
      "sshpass -p «tiger» ssh host", "The code to my safe is «482193»", "card: «1234 5678 9012 3456»",
      "it is «4111  1111  1111  1111»", "My auth token, in case you need it, is «0123456789abcdef0123»",
      "Mein Passwort ist «Geheim»", "The 2FA code is «482 193»",
      "https://example.com/reset?code=«abcdef012345»&x=1", "Mon mot de passe est «Soleil123»",
      "我的密码是«abc12345»。", "мой пароль «qwerty123»"));
}

TEST_CASE("what only stands near the word is left alone") {
  check_masking(GENERATE(
      "wombat42: did you change the password?", "We hash each password with argon2id or sha256.",
      "Use a 16-character password on Windows11.", "I log in with password authentication.",
      "I forgot the password. My order is AB12345.", "mysql -u root -p shop", "My card is 3 years old.",
      "I use the password manager daily.", "I use 1Password as my password manager.",
      "The password reset email never arrived.", "mkdir -p build"));
}

TEST_CASE("keys and assignments are masked") {
  check_masking(GENERATE(
      "use «sk-made-up-0000-aaaa-bbbbcccc» for now", "export DB_PASSWORD=«letmein»",
      "{\"apiKey\": \"«notarealkeyatall»\", \"user\": \"ann\"}", "STRIPE_KEY=«abc123def»",
      "postgres://ann:«p@ss»@db.example.com/shop", "https://example.com/a?token=«abc123abc123»&page=2",
      "Authorization: Bearer «aaaa1111bbbb2222cccc»", "mysql --password «tiger» shop",
      "my API key is «0123456789abcdef»", "try «aB3dE5gH7jK9mN1pQ3sT5vW7yZ» instead",
      "see https://hooks.slack.com/services/«T000/B000/XXXX»", "curl -u ann:«tiger99» example.com",
      "here: «-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----» thanks",
      "card «4111 1111 1111 1111» expires soon", "«3782-822463-10005», «5555555555554444»"));
}

TEST_CASE("talk of keys and passwords is left alone") {
  check_masking(GENERATE(
      "I keep my passwords in KeePass.", "My favorite key for songs is E flat.", "My password is too short.",
      "The password is case-sensitive.", "I forgot my password. Seattle is lovely.", "The key is patience.",
      "It asks for a password to install updates.", "My password was stolen last year.",
      "My password manager is 1Password.", "The API key is stored in Vault.", "api_key = os.environ['KEY']",
      "The token is 12 characters long.", "The primary key is user_id.", "My password is 12 characters long.",
      "commit 3f786850e387550fdab836ed7e6dc881de23001b", "order 4111 1111 1111 1112",
      "id 123e4567-e89b-12d3-a456-426614174000", "call hf_hub_download_with_retry",
      "see src/components/UserProfile2/AccountSettings.tsx", "http://localhost:8080/@ann",
      "My choice for passwords is Bitwarden.", "The secret is self-discipline.",
      "The password for Gmail is wrong."));
}

TEST_CASE("masking keeps the count of code points and reports what it masked") {
  const std::vector<std::string> pieces{"password", " is ", "=",    ":",        "\"",
                                        "“",        "”",    "é",    "🎉",        " ",
                                        "\n",       "key",  "PIN ", "4111",     "1111",
                                        "://",      "@",    "sk-",  "a1B2c3D4", "-----BEGIN PRIVATE KEY-----",
                                        " my ",     "'s "};
  std::mt19937 random(7);  // NOLINT: the same cases on every run
  for (int i = 0; i < 5000; ++i) {
    std::string original;
    for (int n = 0; n < 12; ++n) original += pieces[random() % pieces.size()];
    std::string content = original;
    std::string reported(original.size(), ' ');
    for (const Span span : mask_secrets(content)) reported.replace(span.begin, span.size(), span.size(), '*');
    INFO(original);
    REQUIRE(count_code_points(content) == count_code_points(original));
    REQUIRE(std::ranges::equal(content, reported.substr(0, content.size()),
                               [](char a, char b) { return (a == '*') == (b == '*'); }));
  }
}

}  // namespace memx::text
