-- Spelling changes at a break (asz-szony) for LuaTeX, exported by patgen-nn (MIT licence).
--
-- LuaTeX finds every break itself, so margins, \uchyph and exceptions work as usual. Then each
-- break that a respelling pattern has won gets the changed letters.

local addon = {}

local GLYPH, DISC, FROM_PATTERNS = node.id("glyph"), node.id("disc"), 3
local native_hyphenate = lang.hyphenate
local waiting = {} -- data files by language number, until the language is first used
local loaded = {} -- of those in use, the languages that have spelling changes
local ours = {} -- all the numbers

local function fail(message)
  tex.error("patgen-nn: " .. message)
end

local function read_sections(name)
  local file = io.open(kpse.find_file(name, "tex") or name, "rb")
  if not file then
    return fail("cannot find " .. name)
  end
  local text = file:read("a"):gsub("\r", "")
  file:close()
  local patterns, exceptions, deciding =
    text:match("^[^\n]*format 1\n%[patterns%](.*)%[exceptions%](.*)%[deciding%](.*)")
  if not patterns then
    return fail(name .. " is damaged or of another release; export it again")
  end
  return patterns, exceptions, deciding
end

-- A line is a pattern. If it respells, tabs and these follow: the gap, the letters cut before it,
-- the text before the hyphen, the text after it, and the letters cut after the gap.
local function parse_rule(line)
  local rule = { digits = {} }
  local gap = 0
  for char in line:match("^[^\t]+"):gmatch(utf8.charpattern) do
    if char:match("^%d$") then
      rule.digits[gap] = tonumber(char)
    else
      gap = gap + 1
    end
  end
  local at, before, pre, post, after = line:match("\t(%d+)\t(%d+)\t(.-)\t(.-)\t(%d+)")
  if at then
    rule.at = tonumber(at)
    rule.change = { before = tonumber(before), pre = pre, post = post, after = tonumber(after) }
  end
  return rule, gap
end

-- This waits for the first use because babel and polyglossia load the stock patterns that late.
local function load_language(number)
  local patterns, exceptions, deciding = read_sections(waiting[number])
  waiting[number] = nil
  if not patterns then
    return
  end
  local language = lang.new(number)
  local earlier_exceptions = language:hyphenation()
  language:clear_patterns()
  language:patterns(patterns)
  language:hyphenation(exceptions .. " " .. (earlier_exceptions or ""))
  local state = { language = language, rules = {}, pairs = {}, longest = 0 }
  for line in deciding:gmatch("[^\n]+") do
    local letters = line:match("^[^\t]+"):gsub("%d", "")
    local rule, length = parse_rule(line)
    state.rules[letters] = rule
    state.longest = math.max(state.longest, length)
    if rule.change then -- the letters around the gap, to pass over most breaks at once
      local codes = { utf8.codepoint(letters, 1, -1) }
      local left, right = codes[rule.at], codes[rule.at + 1]
      state.pairs[left and right and utf8.char(left, right) or "any"] = true
    end
  end
  loaded[number] = next(state.pairs) and state or nil
end

local function is_exception(state, word)
  local list = state.language:hyphenation() or ""
  if list ~= state.exception_list then
    state.exception_list, state.exceptions = list, {}
    for entry in list:gmatch("%S+") do
      state.exceptions[lang.clean(entry) or ""] = true
    end
  end
  return state.exceptions[word]
end

-- The change made by the largest digit after letters[gap]; of equal digits the first counts.
local function winning_change(state, letters, gap)
  local best, change = 0, nil
  for last = gap, math.min(gap + state.longest, #letters) do
    for first = math.max(last - state.longest + 1, 1), math.min(gap + 1, last) do
      local rule = state.rules[table.concat(letters, "", first, last)]
      local own = gap - first + 1
      if rule and (rule.digits[own] or 0) > best then
        best, change = rule.digits[own], rule.at == own and rule.change or nil
      end
    end
  end
  return change
end

local function is_capital(glyph)
  return glyph == nil or tex.getlccode(glyph.char) ~= glyph.char
end

-- Copies of `model` keep the word's font, colour and other attributes.
local function spelt(text, model, capitals, rest)
  local codes = { utf8.codepoint(text, 1, -1) }
  for index = #codes, 1, -1 do
    local glyph, upper = node.copy(model), tex.getuccode(codes[index])
    glyph.char = capitals and upper > 0 and upper or codes[index]
    rest = node.insert_before(rest, rest, glyph)
  end
  return rest
end

local function respell(head, word, gap, change)
  local glyphs, disc = word.glyphs, word.discs[gap]
  local first, last = gap - change.before + 1, gap + change.after
  for inner = first, last - 1 do -- no other break may stand among the letters that go
    if inner ~= gap and word.discs[inner] then
      head = node.remove(head, word.discs[inner])
      node.free(word.discs[inner])
      word.discs[inner] = nil
    end
  end
  local capitals = true
  for near = gap - 1, gap + 2 do
    capitals = capitals and is_capital(glyphs[near])
  end
  disc.pre = spelt(change.pre, glyphs[gap], capitals, disc.pre and node.copy_list(disc.pre))
  disc.post = spelt(change.post, glyphs[gap + 1], capitals, disc.post and node.copy_list(disc.post))
  local unbroken
  for index = last, first, -1 do
    if glyphs[index] and not word.moved[index] then
      word.moved[index] = true
      head = node.remove(head, glyphs[index])
      glyphs[index].next, glyphs[index].prev = nil, nil
      unbroken = node.insert_before(unbroken, unbroken, glyphs[index])
    end
  end
  disc.replace = unbroken
  return head
end

local function finish(head, word)
  local state, letters = word.state, word.letters
  letters[#letters + 1] = "."
  for gap = 2, #letters - 2 do
    if word.discs[gap] and (state.pairs[letters[gap] .. letters[gap + 1]] or state.pairs.any) then
      local change = winning_change(state, letters, gap)
      if change and not is_exception(state, table.concat(letters, "", 2, #letters - 1)) then
        head = respell(head, word, gap, change)
      end
    end
  end
  return head
end

-- Words are numbered with their leading dot: "asszony" has its first break at 3.
local function respell_words(head, tail)
  local word
  local current, stop = head, tail and tail.next
  while current and current ~= stop do
    local state = current.id == GLYPH and loaded[current.lang]
    local lower = state and tex.getlccode(current.char) or 0
    if word and current.id == DISC and current.subtype == FROM_PATTERNS then
      word.discs[#word.letters] = current
    elseif word and (lower == 0 or state ~= word.state) then
      head, word = finish(head, word), nil
    end
    if lower > 0 then
      word = word or { state = state, letters = { "." }, glyphs = {}, discs = {}, moved = {} }
      word.letters[#word.letters + 1] = utf8.char(lower)
      word.glyphs[#word.letters] = current
    end
    current = current.next
  end
  return word and finish(head, word) or head
end

-- Patterns know an accented letter only as one character, so o and a loose accent become one.
local function compose_accents(head)
  local glyph = head
  while glyph do
    local accent, composed = glyph.next, nil
    if glyph.id == GLYPH and ours[glyph.lang] and accent and accent.id == GLYPH then
      if accent.char >= 0x300 and accent.char <= 0x36F then
        composed = require("lua-uni-normalize").NFC(utf8.char(glyph.char, accent.char))
      end
    end
    local code = composed and utf8.len(composed) == 1 and utf8.codepoint(composed)
    local known = code and font.getfont(glyph.font)
    -- The list's last node must stay, since the caller holds it. No break can follow it anyway.
    if known and known.characters[code] and accent.next then
      glyph.char = code
      node.remove(head, accent)
      node.free(accent)
    else
      glyph = accent
    end
  end
end

-- As lang.hyphenate, with spelling changes.
function addon.hyphenate(head, ...)
  if next(waiting) then
    for glyph in node.traverse_id(GLYPH, head) do
      if waiting[glyph.lang] then
        load_language(glyph.lang)
      end
    end
  end
  compose_accents(head)
  local first, last, done = native_hyphenate(head, ...)
  if next(loaded) then
    respell_words(head, ...)
  end
  return first, last, done
end

-- Replace the patterns of the language with this number by those in a data file.
function addon.use(number, data_file)
  waiting[number], ours[number] = data_file, true
end

local function stock_names(code)
  local names, path = {}, kpse.find_file("language.dat.lua")
  for name, entry in pairs(path and dofile(path) or {}) do
    if entry.patterns == "hyph-" .. code .. ".pat.txt" then
      names[#names + 1] = table.concat({ name, table.unpack(entry.synonyms or {}) }, ",")
    end
  end
  return table.concat(names, ",")
end

-- Prints the names that it tried if the document has none of them.
function addon.use_in_latex(package, names)
  local code = package:gsub("^patgen%-nn%-", "")
  names = names ~= "" and names or stock_names(code)
  local found = false
  for name in names:gmatch("[^, ]+") do
    local register = token.create("l@" .. name)
    if register.cmdname == "char_given" then
      addon.use(register.mode, package .. ".dat")
      found = true
    end
  end
  if not found then
    return tex.sprint(-2, names ~= "" and names:gsub("^,", "") or code)
  end
  -- Babel may add a callback of its own that calls lang.hyphenate; a list must get just one call.
  if lang.hyphenate ~= addon.hyphenate then
    lang.hyphenate = addon.hyphenate
    luatexbase.add_to_callback("hyphenate", function(head, tail)
      if not luatexbase.in_callback("hyphenate", "Babel.hyphenate") then
        addon.hyphenate(head, tail)
      end
    end, "patgen-nn")
  end
end

return addon
