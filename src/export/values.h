#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "record/record.h"

// What several formats read from a record.
namespace memx::exports {

// A UUID in the form of version 4, made from the parts and from the record's tenant and owner.
std::string uuid_within(const Record& record, std::initializer_list<std::string_view> parts);

// The first moment of an ISO 8601 prefix, in UTC: "2025-03" is "2025-03-01T00:00:00Z". Empty if it is no
// time.
std::string first_moment(std::string_view prefix);

// When the record was first and last said, as first_moment() writes it.
std::string first_said(const Record& record);
std::string last_said(const Record& record);

// "user", "assistant", "system" or "tool". A named speaker, like a document's author, is a user.
std::string_view role_of(const Evidence& evidence);

// Fields that later filters add. Each is empty if the record has none of that type.
std::string added_text(const Record& record, std::string_view key);
std::vector<double> added_numbers(const Record& record, std::string_view key);
std::optional<std::pair<double, double>> latitude_and_longitude(const Record& record);

}  // namespace memx::exports
