-- A Wireshark dissector for Glass Arena. The game's `export NAME.lua` wrote it.
--
--   wireshark -X lua_script:NAME.lua NAME.pcap
--
-- Or put it in the personal Lua plugins folder, which Help > About > Folders names.
--
-- DECLARED comes from the game's declarations and its mods', so export it again when those change.
-- The rest knows no type: it follows the engine's own readers, in engine/net and engine/rivals.
-- It uses no bit operators, which older Wiresharks' Lua lacks.

local DECLARED = {}

local protocol = Proto("glassarena", "Glass Arena")
local DAMAGED = ProtoExpert.new(
  "glassarena.damaged", "Damaged", expert.group.MALFORMED, expert.severity.WARN)
local SEALED = ProtoExpert.new(
  "glassarena.sealed", "Sealed: only its two ends can read it. The game's own pcap has it opened.",
  expert.group.UNDECODED, expert.severity.NOTE)
protocol.experts = { DAMAGED, SEALED }

---- Reading bytes. All numbers are little-endian.

-- Give up on the rest of the packet.
local function damaged(why)
  error({ why = why })
end

local function has_bit(number, bit)
  return number % (2 * bit) >= bit
end

-- The number that some of a list of bits make, lowest first.
local function number_in(bits, first, last)
  local value = 0
  for index = last, first, -1 do
    value = value * 2 + (bits[index] or 0)
  end
  return value
end

local Reader = {}
Reader.__index = Reader

-- `at` is the next byte, and `start` is the first that is in no field yet.
local function new_reader(tvb, first, finish)
  return setmetatable({ tvb = tvb, at = first, start = first, finish = finish }, Reader)
end

function Reader:remaining()
  return self.finish - self.at
end

function Reader:take(count)
  if count < 0 or count > self:remaining() then
    damaged("the bytes end too soon")
  end
  self.at = self.at + count
  return self.tvb(self.at - count, count)
end

function Reader:peek()
  return self.tvb(self.at, 1):uint()
end

function Reader:byte()
  return self:take(1):uint()
end

function Reader:word()
  return self:take(2):le_uint()
end

-- A varint as a list of bits, since a message may have more flags than a Lua number has digits.
function Reader:bits()
  local bits = {}
  for _ = 1, 10 do
    local byte = self:byte()
    for _ = 1, 7 do
      bits[#bits + 1], byte = byte % 2, math.floor(byte / 2)
    end
    if byte == 0 then
      return bits
    end
  end
  damaged("a number runs on too long")
end

function Reader:varint()
  local bits = self:bits()
  return number_in(bits, 1, #bits)
end

function Reader:string()
  local range = self:take(self:varint())
  return range:len() > 0 and range:string(ENC_UTF_8) or ""
end

-- The bytes that have been read since the last field.
function Reader:field_range()
  local start = self.start
  self.start = self.at
  return self.tvb(start, self.at - start)
end

-- Show the value that has just been read.
function Reader:add(tree, field, value)
  tree:add(field.shown, self:field_range(), value)
  return value
end

-- Show the bytes that have just been read, as they are.
function Reader:add_bytes(tree, field)
  local range = self:field_range()
  tree:add(field.shown, range)
  return range
end

-- One part of a packet, which X-ray calls a segment. `read` fills it, and may return its title.
function Reader:segment(tree, field, read)
  local start = self.start
  local part = tree:add(field.shown, self.tvb(start, self.finish - start))
  local title = read(part)
  part:set_len(self.at - start)
  if title then
    part:set_text(title)
    self.contents[#self.contents + 1] = title
  end
end

---- Fields, and the names that filter them.

local fields = {}
local taken = { ["glassarena.damaged"] = true, ["glassarena.sealed"] = true }
local ROOT = { filter = "glassarena" }

-- A mod's names may be any text, and may repeat ours. A filter's may not.
local function declare(parent, name, type)
  name = name == "" and "_" or name
  local filter = parent.filter .. "." .. name:gsub("[^A-Za-z0-9_]", "_")
  while taken[filter] do
    filter = filter .. "_"
  end
  taken[filter] = true
  fields[#fields + 1] = ProtoField[type](filter, name)
  return { name = name, filter = filter, shown = fields[#fields] }
end

-- A field with children, which are given as names and types in turn.
local function declare_with(parent, name, type, children)
  local field = declare(parent, name, type)
  field.parts = {}
  for index = 1, #children, 2 do
    field.parts[children[index]] = declare(field, children[index], children[index + 1])
  end
  return field
end

local function simple(type, read)
  return { type = type, add = function(r, tree, field) return r:add(tree, field, read(r)) end }
end

local function add_pair(tree, field, range, values, ranges)
  local item = tree:add(field.shown, range)
  item:append_text(string.format(": %.10g, %.10g", values[1], values[2]))
  item:add(field.parts.x.shown, ranges[1], values[1])
  item:add(field.parts.y.shown, ranges[2], values[2])
end

local function pair(method)
  local function add(r, tree, field)
    local x, y, steps = r:take(2), r:take(2), DECLARED.steps_per_unit
    add_pair(tree, field, r:field_range(), { x[method](x) / steps, y[method](y) / steps }, { x, y })
  end
  local function add_half(r, tree, field, axis)
    local half = r:take(2)
    local value = half[method](half) / DECLARED.steps_per_unit
    local item = tree:add(field.parts[axis].shown, r:field_range(), value)
    item:prepend_text(field.name .. " ")
  end
  return { type = "none", add = add, add_half = add_half, children = { "x", "double", "y", "double" } }
end

local function read_packed(r)
  local bits = r:bits()
  local size = number_in(bits, 2, #bits)
  return Int64.new(bits[1] == 1 and -size - 1 or size)
end

local function add_blob(r, tree, field)
  local content = r:take(r:varint())
  local item = tree:add(field.shown, r:field_range())
  if content:len() > 0 then
    item:add(field.parts.bytes.shown, content)
    item:append_text(": " .. content:bytes():tohex(true, " "))
  end
end

-- The wire types of engine/common/codec.py, by their names. Those with `bits` go among the flags.
local KINDS = {
  ["byte"] = simple("uint8", Reader.byte),
  ["short"] = simple("int16", function(r) return r:take(2):le_int() end),
  ["word"] = simple("uint16", Reader.word),
  ["long"] = simple("int32", function(r) return r:take(4):le_int() end),
  ["packed"] = simple("int64", read_packed),
  ["float"] = simple("double", function(r) return r:take(8):le_float() end),
  ["coord"] = simple("double", function(r) return r:word() / DECLARED.steps_per_unit end),
  ["angle"] = simple("double", function(r) return r:byte() * 360 / 256 end),
  ["string"] = simple("string", Reader.string),
  ["bytes"] = { type = "none", add = add_blob, children = { "bytes", "bytes" } },
  ["point"] = pair("le_uint"),
  ["velocity"] = pair("le_int"),
  ["tick"] = simple("uint16", Reader.word),
  ["flag"] = { type = "bool", bits = 1 },
  ["three bits"] = { type = "uint8", bits = 3 },
  ["five bits"] = { type = "uint8", bits = 5 },
}

local function declare_value(parent, name, kind)
  local field = declare_with(parent, name, KINDS[kind].type, KINDS[kind].children or {})
  field.kind = KINDS[kind]
  return field
end

local function add_value(r, tree, field)
  return field.kind.add(r, tree, field)
end

local function declare_message(parent, declared)
  local layout = {}
  for index, each in ipairs(declared) do
    layout[index] = declare_value(parent, each.name, each.kind)
    layout[index].optional = each.optional
    layout.has_flags = layout.has_flags or each.optional or layout[index].kind.bits
  end
  return layout
end

local function declare_all(list)
  local declared = {}
  for index = 1, #list, 2 do
    declared[list[index]] = declare(ROOT, list[index], list[index + 1])
  end
  return declared
end

local F = declare_all({
  "channel", "none", "token", "bytes", "tag", "bytes", "sequence", "uint16", "ack", "uint16",
  "held", "uint8", "missing", "uint32", "overtaken", "uint8", "fragments", "uint8",
  "moves", "none", "map", "uint8", "first", "uint16",
  "snapshot", "none", "tick", "uint16", "type", "string", "entity", "uint16", "flags", "bytes",
  "reason", "string", "stat", "string",
  "frame", "none", "model", "string", "baseline age", "uint8", "flipped", "string",
  "keep as", "string", "entities", "none", "unchanged", "string", "places", "uint8",
  "connectionless", "string", "encrypted", "bytes",
})
local RELIABLE = declare_with(ROOT, "reliable", "none", {
  "number", "uint16", "length", "uint16", "text", "string", "argument", "string",
})
local COMMAND = declare_with(ROOT, "command", "uint16", {
  "move_x", "int8", "move_y", "int8", "aim", "double", "buttons", "uint8", "impulse", "uint8",
  "view_time", "double",
})
local EVENT = declare_with(ROOT, "event", "none", { "tick", "uint16", "serial", "uint16" })
local EVENT_ORIGIN = declare_value(EVENT, "origin", "point")
local NOW_AT = declare_value(ROOT, "now at", "point")
local HEADING = declare_value(ROOT, "heading", "angle")

local buttons, entities, events, stats = {}, {}, {}, {}
for index, each in ipairs(DECLARED.buttons) do
  buttons[index] = declare(COMMAND, each.name, "bool")
  buttons[index].bit = each.bit
end
for _, each in ipairs(DECLARED.entities) do
  local type = declare(ROOT, each.name, "none")
  type.removed = declare(type, "removal", "none")
  type.place = declare(type, "place", "none")
  type.update = declare_message(type, each.update)
  type.removal = declare_message(type.removed, each.removal)
  entities[each.number] = type
end
for _, each in ipairs(DECLARED.events) do
  local type = declare(EVENT, each.name, "none")
  type.layout, type.repaired = declare_message(type, each.fields), each.repaired
  events[each.number] = type
end
for _, each in ipairs(DECLARED.stats) do
  local stat = declare(F.stat, each.name, KINDS[each.kind].type)
  stat.kind = KINDS[each.kind]
  stats[each.index] = stat
end
local STAT_RECORD = declare(F.stat, "record", "none")
protocol.fields = fields

---- A message: flag bits, if any field is optional, and then the fields.

local function read_message(r, tree, layout)
  local flags, range, used = {}, nil, 0
  if layout.has_flags then
    flags = r:bits()
    range = r:add_bytes(tree, F.flags)
  end
  local function take_flags(count)
    used = used + count
    return number_in(flags, used - count + 1, used)
  end
  for _, field in ipairs(layout) do
    local present = not field.optional or take_flags(1) == 1
    if field.kind == KINDS.flag then
      tree:add(field.shown, range, present)
    elseif present and field.kind.bits then
      tree:add(field.shown, range, take_flags(field.kind.bits))
    elseif present then
      add_value(r, tree, field)
    end
  end
  if number_in(flags, used + 1, #flags) ~= 0 then
    damaged("a message has fields that were not declared")
  end
end

---- The channel: a header, then fragments of reliable commands.

local TOKEN_SIZE, TAG_SIZE, ACK_WINDOW = 4, 16, 32
local HAS_MISSING, HAS_OVERTAKEN, HAS_FRAGMENTS = 0x20, 0x40, 0x80

local function begins_with(tvb, text)
  return tvb:len() >= #text and tvb(0, #text):raw() == text
end

local function is_opened(tvb)
  return begins_with(tvb, string.rep("\0", TAG_SIZE))
end

-- Returns the number of fragments that follow.
local function read_header(r, tree)
  local remote, fragments = is_opened(r.tvb), 0
  r:take(remote and TAG_SIZE or TOKEN_SIZE)
  r:add_bytes(tree, remote and F.tag or F.token)
  local sequence = r:add(tree, F.sequence, r:word())
  local ack = r:add(tree, F.ack, r:word())
  r.heading = string.format("seq %d, ack %d", sequence, ack)
  local flags = r:byte()
  r:add(tree, F.held, flags % HAS_MISSING)
  if has_bit(flags, HAS_MISSING) then
    local bits, numbers = r:bits(), {}
    for back = ACK_WINDOW, 1, -1 do
      numbers[#numbers + 1] = bits[back] == 1 and (ack - back) % 0x10000 or nil
    end
    local item = tree:add(F.missing.shown, r:field_range(), number_in(bits, 1, ACK_WINDOW))
    item:append_text(", which is packets " .. table.concat(numbers, ", "))
    r.heading = r.heading .. " with gaps"
  end
  if has_bit(flags, HAS_OVERTAKEN) then
    r:add(tree, F.overtaken, r:byte())
  end
  if has_bit(flags, HAS_FRAGMENTS) then
    fragments = r:add(tree, F.fragments, r:byte())
  end
  return fragments
end

-- A command's arguments, each with its range. None, if these bytes are the tail of a long one.
local function arguments_in(tvb, first, finish)
  local r, arguments = new_reader(tvb, first, finish), {}
  local whole = pcall(function()
    while r:remaining() > 0 do
      local text = r:string()
      arguments[#arguments + 1] = { text = text, range = r:field_range() }
    end
  end)
  return whole and arguments or {}
end

local function read_fragment(r, tree)
  local parts = RELIABLE.parts
  r:add(tree, parts.number, r:word())
  local bits = r:bits()
  local length, last = number_in(bits, 2, #bits), bits[1] == 1
  if length < 0 or length > r:remaining() then
    damaged("the bytes end too soon")
  end
  r:add(tree, parts.length, length)
  r:take(length)
  local arguments, words = last and arguments_in(r.tvb, r.start, r.at) or {}, {}
  for index, each in ipairs(arguments) do
    words[index] = each.text
  end
  local text = #words > 0 and table.concat(words, " ") or "part of a long command"
  local item = tree:add(parts.text.shown, r:field_range(), text)
  for _, each in ipairs(arguments) do
    item:add(parts.argument.shown, each.range, each.text)
  end
  return "reliable " .. text
end

---- To the server: user commands, each written as its difference from the one before.

local SMALL_TURN, MOVE, AIM, BUTTONS, IMPULSE, VIEW_TIME = 0x80, 1, 2, 4, 8, 16

-- `command` holds the last one's values, and is given this one's.
local function read_command(r, tree, command)
  local changed, ranges = r:byte(), {}
  local first_byte = r.tvb(r.start, 1)
  local function read(bit, name, size)
    ranges[name] = has_bit(changed, bit) and r:take(size) or nil
    return ranges[name] and ranges[name]:le_uint()
  end
  local function tilt(name)
    local byte = read(MOVE, name, 1)
    return byte and math.min(byte - DECLARED.full_tilt, DECLARED.full_tilt) or command[name]
  end
  if has_bit(changed, SMALL_TURN) then
    command.steps, changed = command.steps + changed - SMALL_TURN - 64, 0
  end
  command.move_x = tilt("move_x")
  command.move_y = tilt("move_y")
  command.steps = (read(AIM, "aim", 2) or command.steps) % DECLARED.aim_steps
  command.aim = command.steps * 360 / DECLARED.aim_steps
  command.buttons = read(BUTTONS, "buttons", 1) or command.buttons
  command.impulse = read(IMPULSE, "impulse", 1) or 0
  local written = read(VIEW_TIME, "view_time", 2)
  local expected = command.buttons > 0 and command.view_time and command.view_time + 1
  command.view_time = written and written / DECLARED.view_steps or expected
  command.number = (command.number + 1) % 0x10000

  local item = tree:add(COMMAND.shown, r:field_range(), command.number)
  local function add(field, range, value) -- one that has no bytes of its own is in brackets
    local added = item:add(field.shown, range or first_byte, value)
    if not range then
      added:set_generated()
    end
  end
  for _, name in ipairs({ "move_x", "move_y", "aim", "buttons", "impulse", "view_time" }) do
    if command[name] then
      add(COMMAND.parts[name], ranges[name], command[name])
    end
  end
  for _, button in ipairs(buttons) do
    add(button, ranges.buttons, has_bit(command.buttons, button.bit))
    if has_bit(command.buttons, button.bit) then
      item:append_text(", " .. button.name)
      command.pressed[button] = true
    end
  end
end

local function read_moves(r, tree)
  r:add(tree, F.map, r:byte())
  if r:remaining() == 0 then
    return "no user commands"
  end
  local first = r:add(tree, F.first, r:word())
  local command = {
    number = first - 1, move_x = 0, move_y = 0, steps = 0, buttons = 0, pressed = {},
  }
  for _ = 1, DECLARED.max_commands do
    if r:remaining() > 0 then
      read_command(r, tree, command)
    end
  end
  if r:remaining() > 0 then
    damaged("too many user commands")
  end
  local title = string.format("user commands %d to %d", first, command.number)
  for _, button in ipairs(buttons) do
    title = command.pressed[button] and title .. ", " .. button.name or title
  end
  return title
end

---- To a client: records. The first byte of one has its kind in the top two bits, then its type.

local UPDATE, DESTROYED, EVENT_KIND = 0x00, 0x40, 0xC0 -- the fourth kind is out of view
local STAT, FULL_MARK, DELTA_MARK, MOD_MARK = 0x00, 0x40, 0x80, 0xC0 -- no type has the number 0

local function read_type(r, types)
  local first = r:byte()
  local type = types[first % 0x40]
  if not type then
    damaged(string.format("a record of unknown type 0x%02x", first))
  end
  return type, first - first % 0x40
end

local function read_stat(r, tree)
  r:byte()
  local stat = stats[r:byte()] or damaged("a stat of unknown index")
  r:segment(tree, STAT_RECORD, function(part)
    r:add(part, F.stat, stat.name)
    return "stat " .. stat.name .. " " .. tostring(add_value(r, part, stat))
  end)
end

local function read_event(r, tree)
  local type = read_type(r, events)
  r:segment(tree, type, function(part)
    r:add(part, F.type, type.name)
    r:add(part, EVENT.parts.tick, (r.tick - r:byte()) % 0x10000)
    if type.repaired then
      r:add(part, EVENT.parts.serial, r:word())
    end
    add_value(r, part, EVENT_ORIGIN)
    read_message(r, part, type.layout)
    part:add(EVENT.shown):set_hidden()
    return "event " .. type.name
  end)
end

-- `read_rest` reads what follows the entity's id, and returns the first word of its title.
local function entity_segment(r, tree, type, field, read_rest)
  r:segment(tree, field, function(part)
    r:add(part, F.type, type.name)
    local entity = r:add(part, F.entity, r:word())
    return string.format("%s %s %d", read_rest(part), type.name, entity)
  end)
end

local function read_entity(r, tree)
  local type, kind = read_type(r, entities)
  entity_segment(r, tree, type, kind == UPDATE and type or type.removed, function(part)
    if kind == UPDATE then
      read_message(r, part, type.update)
      return "update"
    end
    part:add(F.reason.shown, kind == DESTROYED and "destroyed" or "out of view"):set_generated()
    read_message(r, part, kind == DESTROYED and type.removal or {})
    return "removal"
  end)
end

local function read_snapshot(r, tree)
  r:segment(tree, F.snapshot, function(part)
    r.tick = r:add(part, F.tick, r:word())
    r.heading = string.format("%s, tick %d", r.heading, r.tick)
  end)
  local marks = { [FULL_MARK] = true, [DELTA_MARK] = true, [MOD_MARK] = true }
  while r:remaining() > 0 and not marks[r:peek()] do
    if r:peek() == STAT then
      read_stat(r, tree)
    elseif r:peek() >= EVENT_KIND then
      read_event(r, tree)
    else
      read_entity(r, tree)
    end
  end
end

---- A rival model's frame, which follows the snapshot's stats and events.

local CHANGE, PLACES = 0xC0, 0x80 -- with a type's number
local BASELINE, UNCHANGED = 0xC0, 0x00
local PLACE_STEPS = 0x1000

-- A bit for each field that differs from the baseline's, then their values.
local function read_change(r, tree)
  local type = read_type(r, entities)
  entity_segment(r, tree, type, type, function(part)
    local mask = r:bits()
    local range = r:add_bytes(part, F.flags)
    local index = 0
    for _, field in ipairs(type.update) do
      for _, axis in ipairs(field.kind.add_half and { "x", "y" } or { "" }) do
        index = index + 1
        if mask[index] == 1 and field.kind == KINDS.flag then
          part:add(F.flipped.shown, range, field.name)
        elseif mask[index] == 1 and field.kind.bits then
          r:add(part, field, r:byte())
        elseif mask[index] == 1 and axis ~= "" then
          field.kind.add_half(r, part, field, axis)
        elseif mask[index] == 1 then
          add_value(r, part, field)
        end
      end
    end
    return "change"
  end)
end

local function read_baseline(r, tree)
  r:byte()
  local type = r:remaining() > 0 and entities[r:peek()] or damaged("a baseline must be an update")
  r:segment(tree, type, function(part)
    r:add(part, F["keep as"], "baseline")
    r:byte()
    r:add(part, F.type, type.name)
    local entity = r:add(part, F.entity, r:word())
    read_message(r, part, type.update)
    return string.format("baseline %s %d", type.name, entity)
  end)
end

-- An id, then a bit for each id after it.
local function read_unchanged(r, tree)
  r:segment(tree, F.entities, function(part)
    r:byte()
    local ids = { r:word() }
    for index, bit in ipairs(r:bits()) do
      ids[#ids + 1] = bit == 1 and ids[1] + index or nil
    end
    local range = r:field_range()
    local item = part:add(F.unchanged.shown, range, table.concat(ids, ", "))
    for _, id in ipairs(ids) do
      item:add(F.entity.shown, range, id):set_hidden()
    end
    return #ids .. " unchanged"
  end)
end

-- Where each entity of one type is. The first's segment has the two bytes that they share.
local function read_places(r, tree)
  local type = read_type(r, entities)
  local function read_place(part)
    local entity, packed = r:add(part, F.entity, r:word()), r:take(3):le_uint()
    local range = r:field_range()
    local x = packed % PLACE_STEPS * DECLARED.place_step
    local y = math.floor(packed / PLACE_STEPS) * DECLARED.place_step
    add_pair(part, NOW_AT, range, { x, y }, { range:range(0, 2), range:range(1, 2) })
    add_value(r, part, HEADING)
    return string.format("place %s %d", type.name, entity)
  end
  local count
  r:segment(tree, type.place, function(part)
    r:add(part, F.type, type.name)
    count = r:add(part, F.places, r:byte())
    return count > 0 and read_place(part) or damaged("a list of places is empty")
  end)
  for _ = 2, count do
    r:segment(tree, type.place, read_place)
  end
end

local function read_frame(r, tree)
  if r:peek() == MOD_MARK then -- only the mod can read it
    return r:segment(tree, F.frame, function(part)
      r:take(r:remaining())
      return r:add(part, F.model, "mod's model")
    end)
  end
  local full = r:byte() == FULL_MARK
  r:segment(tree, F.frame, function(part)
    local model = r:add(part, F.model, full and "full" or "delta")
    if not full then
      r:add(part, F["baseline age"], r:byte())
    end
    return model .. " frame"
  end)
  while r:remaining() > 0 do
    local first = r:peek()
    if full and first == UNCHANGED then
      read_unchanged(r, tree)
    elseif full and first == BASELINE then
      read_baseline(r, tree)
    elseif first >= CHANGE then
      read_change(r, tree)
    elseif full and first >= PLACES then
      read_places(r, tree)
    else
      read_entity(r, tree)
    end
  end
end

---- A whole packet.

local CONNECTIONLESS = "\255\255\255\255"

local function read_sealed(r, tree)
  r:take(r:remaining())
  r:add_bytes(tree, F.encrypted)
  tree:add_proto_expert_info(SEALED)
  r.contents[1] = "sealed"
end

local function read_connectionless(r, tree)
  r.heading = "connectionless"
  if begins_with(r.tvb, CONNECTIONLESS .. "sealed ") then
    return read_sealed(r, tree)
  end
  r:take(#CONNECTIONLESS)
  local text = r:remaining() > 0 and r:take(r:remaining()):string(ENC_UTF_8) or ""
  r.contents[1] = r:add(tree, F.connectionless, text):match("^%S*")
end

local function read_packet(r, tree, to_server, exported)
  if begins_with(r.tvb, CONNECTIONLESS) then
    return read_connectionless(r, tree)
  end
  if not (exported or is_opened(r.tvb)) then -- all that crosses a real network is sealed
    r:take(TAG_SIZE)
    r:add_bytes(tree, F.tag)
    r.heading = string.format("seq %d", r:add(tree, F.sequence, r:word()))
    return read_sealed(r, tree)
  end
  local fragments
  r:segment(tree, F.channel, function(part) fragments = read_header(r, part) end)
  for _ = 1, fragments do
    r:segment(tree, RELIABLE, function(part) return read_fragment(r, part) end)
  end
  if r:remaining() > 0 and to_server then
    r:segment(tree, F.moves, function(part) return read_moves(r, part) end)
  elseif r:remaining() > 0 then
    read_snapshot(r, tree)
    if r:remaining() > 0 then
      read_frame(r, tree)
    end
  end
end

function protocol.dissector(tvb, pinfo, root)
  local to_server = pinfo.dst_port == pinfo.match_uint
  local exported = tostring(to_server and pinfo.net_dst or pinfo.net_src) == DECLARED.server
  local tree, r = root:add(protocol, tvb()), new_reader(tvb, 0, tvb:len())
  r.heading, r.contents = "no header", {}
  local whole, failure = pcall(read_packet, r, tree, to_server, exported)
  if not whole and type(failure) ~= "table" then
    error(failure, 0) -- a bug in this file, and not damage
  elseif not whole then
    tree:add_proto_expert_info(DAMAGED, "Damaged, or from other declarations: " .. failure.why)
    r.contents[#r.contents + 1] = "DAMAGED"
  end
  local contents = #r.contents > 0 and ": " .. table.concat(r.contents, "; ") or ""
  pinfo.cols.protocol:set("Glass Arena")
  pinfo.cols.info:set((to_server and "up, " or "down, ") .. r.heading .. contents)
  return tvb:len()
end

DissectorTable.get("udp.port"):add(DECLARED.port, protocol) -- in place of Quake 3's
