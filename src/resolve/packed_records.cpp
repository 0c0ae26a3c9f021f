#include "resolve/packed_records.h"

#include <bit>

#include "record/fields.h"

namespace memx::resolve {
namespace {

constexpr unsigned kDigitBits = 7;
constexpr uint8_t kMoreDigits = 1U << kDigitBits;

// Packing and unpacking take the members in this one order.
template <typename Object, typename Fields, typename Visit>
void visit_members(Object& object, const Fields& fields, Visit& visit) {
  for (const auto& field : fields) std::visit([&](auto member) { visit(object.*member); }, field.member);
  visit(object.unknown);
}

struct Packer {
  std::string& bytes;

  void operator()(uint64_t number) {
    for (; number >= kMoreDigits; number >>= kDigitBits) bytes += static_cast<char>(number | kMoreDigits);
    bytes += static_cast<char>(number);
  }
  void operator()(double number) { (*this)(std::bit_cast<uint64_t>(number)); }
  void operator()(const std::string& text) {
    (*this)(uint64_t{text.size()});
    bytes += text;
  }
  void operator()(const RawMembers::value_type& member) {
    (*this)(member.first);
    (*this)(member.second);
  }
  void operator()(const When& when) { visit_members(when, kWhenFields, *this); }
  void operator()(const Evidence& evidence) { visit_members(evidence, kEvidenceFields, *this); }
  template <typename Item>
  void operator()(const std::vector<Item>& items) {
    (*this)(uint64_t{items.size()});
    for (const Item& item : items) (*this)(item);
  }
};

struct Unpacker {
  const char* next;

  uint64_t number() {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += kDigitBits) {
      const auto digit = static_cast<uint8_t>(*next++);
      value |= uint64_t{digit & (kMoreDigits - 1U)} << shift;
      if (digit < kMoreDigits) return value;
    }
  }

  void operator()(uint64_t& value) { value = number(); }
  void operator()(double& value) { value = std::bit_cast<double>(number()); }
  void operator()(std::string& text) {
    const uint64_t size = number();
    if (size > 0) text.assign(next, size);
    next += size;
  }
  void operator()(RawMembers::value_type& member) {
    (*this)(member.first);
    (*this)(member.second);
  }
  void operator()(When& when) { visit_members(when, kWhenFields, *this); }
  void operator()(Evidence& evidence) { visit_members(evidence, kEvidenceFields, *this); }
  template <typename Item>
  void operator()(std::vector<Item>& items) {
    items.resize(number());
    for (Item& item : items) (*this)(item);
  }
};

}  // namespace

std::string PackedRecords::pack(const Record& record) {
  scratch_.clear();
  Packer packer{scratch_};
  packer(static_cast<uint64_t>(record.kind));
  visit_members(record, kRecordFields, packer);
  return scratch_;  // a copy, which has no room to spare
}

Record PackedRecords::at(uint32_t index) const {
  Unpacker unpacker{packed_[index].data()};
  Record record{.kind = static_cast<Kind>(unpacker.number())};
  visit_members(record, kRecordFields, unpacker);
  return record;
}

}  // namespace memx::resolve
