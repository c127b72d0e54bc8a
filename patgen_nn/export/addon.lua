-- Hyphenation for LuaTeX with spelling changes (asz-szony) and the seams of compounds, exported by
-- patgen-nn (MIT licence).
--
-- LuaTeX inserts every break itself, so margins, \uchyph and exceptions work as usual.
--   One level (data of format 1): it has the patterns. A break that a respelling pattern has won
--   then gets the changed letters.
--   Two levels (format 2): it breaks between all letters. Then only the breaks stay that libhyphen
--   would give, which cuts a word at its seams and breaks each piece.

local addon = {}

local GLYPH, DISC = node.id("glyph"), node.id("disc")
local FROM_PATTERNS = 3 -- a kind of disc
local HYPHEN, LETTER_APOSTROPHE = 0x2D, 0x2BC
local IS_APOSTROPHE = { [0x27] = true, [0x2019] = true }
local NEVER, SEAM_BONUS = 10000, 100 -- penalties
local native_hyphenate, identity = lang.hyphenate, node.direct.todirect
local waiting = {} -- data files and options by language number, until the language is first used
local loaded = {} -- by number, the state of each language in use

local function fail(message)
  tex.error("patgen-nn: " .. message)
end

-- Reading the data ------------------------------------------------------------------------------

local SECTIONS = {
  ["1"] = { "patterns", "exceptions", "deciding" },
  ["2"] = { "margins", "letters", "exceptions", "seams", "pieces", "preferred" },
}

local function read_sections(name)
  local file = io.open(kpse.find_file(name, "tex") or name, "rb")
  if not file then
    return fail("cannot find " .. name)
  end
  local text = file:read("a"):gsub("\r", "")
  file:close()
  local names, sections, stop = SECTIONS[text:match("^[^\n]*format (%d+)\n")] or { "" }, {}, #text
  for index = #names, 1, -1 do
    local first, last = text:find("\n[" .. names[index] .. "]", 1, true)
    if not first then
      return fail(name .. " is damaged or of another release; export it again")
    end
    sections[names[index]], stop = text:sub(last + 1, stop), first
  end
  return sections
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

local function letters_of(line)
  return (line:match("^[^\t]*"):gsub("%d", ""))
end

local function load_one_level(state, sections)
  state.language:patterns(sections.patterns)
  state.rules, state.pairs, state.longest = {}, {}, 0
  for line in sections.deciding:gmatch("[^\n]+") do
    local letters = letters_of(line)
    local rule, length = parse_rule(line)
    state.rules[letters] = rule
    state.longest = math.max(state.longest, length)
    if rule.change then -- the letters around the gap, to pass over most breaks at once
      local codes = { utf8.codepoint(letters, 1, -1) }
      local left, right = codes[rule.at], codes[rule.at + 1]
      state.pairs[left and right and utf8.char(left, right) or "any"] = true
    end
  end
end

-- Each line by its letters, and "" for letters that only begin one. It is parsed on first use.
local function read_level(text)
  local level = {}
  for line in text:gmatch("[^\n]+") do
    local letters = letters_of(line)
    level[letters] = line
    while #letters > 0 do
      letters = letters:sub(1, utf8.offset(letters, -1) - 1)
      if level[letters] then
        break
      end
      level[letters] = ""
    end
  end
  return level
end

local function load_two_levels(state, sections)
  state.seams, state.pieces = read_level(sections.seams), read_level(sections.pieces)
  state.preferred = state.options.seams and read_level(sections.preferred)
  state.everywhere = sections.letters:gsub("[^\n]+", "1%01")
  state.margins, state.known = {}, {}
  for margin in sections.margins:gmatch("%d+") do
    table.insert(state.margins, tonumber(margin))
  end
end

-- This waits for the first use because babel and polyglossia load the stock patterns that late.
local function load_language(number)
  local options = waiting[number]
  waiting[number] = nil
  local sections = read_sections(options.file)
  if not sections then
    return
  end
  local language = lang.new(number)
  local state = { language = language, options = options }
  local earlier_exceptions = language:hyphenation()
  language:clear_patterns()
  language:hyphenation(sections.exceptions .. " " .. (earlier_exceptions or ""))
  local letters = sections.letters or sections.patterns
  state.has_apostrophe = letters:find(utf8.char(LETTER_APOSTROPHE), 1, true)
  if sections.seams then
    load_two_levels(state, sections)
  else
    load_one_level(state, sections)
    if options.seams and luatexbase then
      luatexbase.module_warning("patgen-nn", options.file .. " knows no seams but written hyphens")
    end
  end
  loaded[number] = state
end

-- Matching. Letters are numbered with a word's leading dot, and a gap by the letter before it:
-- "asszony" has its first break at 3. ------------------------------------------------------------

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

-- The gaps between letters[from] and letters[to] that a level breaks, each with its change or true.
-- Like libhyphen, it applies after each letter just the longest line that has begun there.
local function level_breaks(level, letters, from, to)
  local padded = { ".", table.unpack(letters, from, to) }
  padded[#padded + 1] = "."
  local digits, found, first = {}, {}, 1
  for last = 1, #padded do
    local text = table.concat(padded, "", first, last)
    while first <= last and not level[text] do
      first = first + 1
      text = table.concat(padded, "", first, last)
    end
    local rule = level[text] or ""
    if type(rule) == "string" and rule ~= "" then
      rule = parse_rule(rule)
      level[text] = rule
    end
    for own, digit in pairs(rule ~= "" and rule.digits or {}) do
      local gap = from + first + own - 3
      if gap >= from and gap < to and digit > (digits[gap] or 0) then
        digits[gap] = digit
        found[gap] = digit % 2 == 1 and (rule.at == own and rule.change or true) or nil
      end
    end
  end
  return found
end

-- Cut at the first level's seams again and again, and break what it leaves whole.
local function break_piece(state, letters, from, to, found)
  local start, seams = from, level_breaks(state.seams, letters, from, to)
  if next(seams) then
    for gap = from, to do
      if seams[gap] or gap == to then
        break_piece(state, letters, start, gap, found)
        start = gap + 1
      end
      if seams[gap] then
        found.breaks[gap], found.seams[gap] = seams[gap], true
      end
    end
    return
  end
  local left = from > 2 and state.margins[3] or 0
  local right = to < #letters - 1 and state.margins[4] or 0
  for gap, change in pairs(level_breaks(state.pieces, letters, from, to)) do
    if gap - from + 1 >= left and to - gap >= right then
      found.breaks[gap] = change
    end
  end
end

local function two_level_breaks(state, word)
  local found, letters = state.known[word.text], word.letters
  if not found then
    found = { breaks = {}, seams = {} }
    break_piece(state, letters, 2, #letters - 1, found)
    if state.preferred then -- seams at which the first level need not cut: kerék|pár
      for gap in pairs(level_breaks(state.preferred, letters, 2, #letters - 1)) do
        found.seams[gap] = true
      end
    end
    for gap in pairs(found.breaks) do
      if gap - 1 < state.margins[1] or #letters - 1 - gap < state.margins[2] then
        found.breaks[gap] = nil
      end
    end
    state.known[word.text] = found
  end
  return found.breaks, found.seams
end

-- Words in a list of nodes ----------------------------------------------------------------------

-- What LuaTeX's own hyphenation takes this character for; nil if for no letter. LaTeX gives the
-- hyphen a code, but it still ends a word.
local function letter(state, char)
  local code = lang.gethjcode(state.language, char)
  return code > 0 and char ~= HYPHEN and utf8.char(code > 32 and code or char) or nil
end

local function exceptions(state)
  if not state.exceptions_are_fresh then
    local list = state.language:hyphenation() or ""
    if list ~= state.exception_list then
      state.exception_list, state.exceptions = list, {}
      for entry in list:gmatch("%S+") do
        state.exceptions[lang.clean(entry) or ""] = true
      end
    end
    state.exceptions_are_fresh = true
  end
  return state.exceptions
end

local function is_exception(word)
  local listed = exceptions(word.state)
  return word.is_exception or listed[word.text] or word.whole.has_hyphen and listed[word.whole.text]
end

-- Each run of our languages' letters, with the breaks that are not among the `old` ones.
-- Kelet-Európa gives two words, which share their `whole`.
local function words_of(head, tail, old)
  local words, word, whole = {}, nil, nil
  local function end_word()
    if word then
      word.text = table.concat(word.letters, "", 2)
      word.last, whole.text = word.glyphs[#word.letters], whole.text .. word.text
      table.insert(word.letters, ".")
      table.insert(words, word)
    end
    word = nil
  end
  local current, stop = head, tail and tail.next
  while current and current ~= stop do
    local id = current.id
    local state = id == GLYPH and loaded[current.lang]
    local lower = state and letter(state, current.char)
    local new_kind = id == DISC and not old[identity(current)] and current.subtype
    if lower then
      if word and word.state ~= state then
        end_word()
      end
      whole = whole or { text = "" }
      word = word or { state = state, whole = whole, letters = { "." }, glyphs = {}, discs = {} }
      word.letters[#word.letters + 1] = lower
      word.glyphs[#word.letters] = current
    elseif word and new_kind == FROM_PATTERNS then
      word.discs[#word.letters] = current
      word.is_exception = word.is_exception or current.replace ~= nil -- zu{k-}{k}{ck}er
    else
      end_word()
      if id == DISC or id == GLYPH and current.char == HYPHEN then
        whole = whole or { text = "" }
        local unbroken = id == GLYPH and current or new_kind and current.replace
        if unbroken and unbroken.char == HYPHEN then
          whole.text, whole.has_hyphen = whole.text .. "-", true
        else
          whole.is_marked = true -- its author has said where it breaks, or it was broken before
        end
      else
        whole = nil
      end
    end
    current = current.next
  end
  end_word()
  return words
end

-- TeX breaks a word with a written hyphen only there. Returns whether any part was broken alone.
local function break_parts(words)
  local any = false
  for _, word in ipairs(words) do
    local whole, state = word.whole, word.state
    if whole.has_hyphen and not (whole.is_marked or next(word.discs)) then
      if not (state.options.keepparts or exceptions(state)[whole.text]) then
        local following = word.last.next
        word.last.next = nil
        native_hyphenate(word.glyphs[2], word.last)
        word.last.next, any = following, true
      end
    end
  end
  return any
end

local function remove_break(head, word, gap)
  head = node.remove(head, word.discs[gap])
  node.free(word.discs[gap])
  word.discs[gap] = nil
  return head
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
      head = remove_break(head, word, inner)
    end
  end
  local capitals = true
  for near = gap - 1, gap + 2 do
    capitals = capitals and is_capital(glyphs[near])
  end
  disc.pre = spelt(change.pre, glyphs[gap], capitals, disc.pre and node.copy_list(disc.pre))
  disc.post = spelt(change.post, glyphs[gap + 1], capitals, disc.post and node.copy_list(disc.post))
  local unbroken
  word.moved = word.moved or {}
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

-- A seam costs half as much as usual, and each other break of its word `bonus` more.
local function prefer_seams(word, seams, bonus)
  local is_compound = word.whole.has_hyphen
  for gap in pairs(seams) do
    is_compound = is_compound or word.discs[gap]
  end
  for gap, disc in pairs(is_compound and word.discs or {}) do
    local usual = disc.penalty
    if math.abs(usual) < NEVER then
      disc.penalty = seams[gap] and math.min(usual // 2, usual) or math.min(usual + bonus, NEVER)
    end
  end
end

local function finish(head, word)
  local state, letters, breaks, seams = word.state, word.letters, {}, {}
  if state.seams then
    if is_exception(word) then
      return head
    end
    breaks, seams = two_level_breaks(state, word)
    for gap in pairs(word.discs) do
      if not breaks[gap] then
        head = remove_break(head, word, gap)
      end
    end
  elseif next(state.pairs) then
    for gap in pairs(word.discs) do
      if state.pairs[letters[gap] .. letters[gap + 1]] or state.pairs.any then
        breaks[gap] = not is_exception(word) and winning_change(state, letters, gap)
      end
    end
  end
  for gap = 2, #letters - 2 do
    if word.discs[gap] and type(breaks[gap]) == "table" then
      head = respell(head, word, gap, breaks[gap])
    end
  end
  if state.options.seams then
    prefer_seams(word, seams, state.options.seams)
  end
  return head
end

-- Patterns know an accented letter only as one character, so o and a loose accent become one.
local function compose_accents(head, glyph)
  local accent = glyph.next
  while accent and accent.id == GLYPH and accent.char >= 0x300 and accent.char <= 0x36F do
    local composed = require("lua-uni-normalize").NFC(utf8.char(glyph.char, accent.char))
    local code = utf8.len(composed) == 1 and utf8.codepoint(composed)
    local known = code and font.getfont(glyph.font)
    -- The list's last node must stay, since the caller holds it. No break can follow it anyway.
    if not (known and known.characters[code] and accent.next) then
      return
    end
    glyph.char = code
    node.remove(head, accent)
    node.free(accent)
    accent = glyph.next
  end
end

local function is_between_letters(state, glyph)
  local before, after = glyph.prev, glyph.next
  return before and before.id == GLYPH and letter(state, before.char)
    and after and after.id == GLYPH and letter(state, after.char)
end

-- Returns the languages that the list uses, the breaks that it has already, and the apostrophes
-- that stand in for a while as the one form that TeX takes for a letter.
local function prepare(head, tail)
  local states, old, apostrophes = {}, {}, {}
  local current, stop = head, tail and tail.next
  while current and current ~= stop do
    if current.id == DISC then
      old[identity(current)] = true
    elseif current.id == GLYPH then
      if waiting[current.lang] then
        load_language(current.lang)
      end
      local state, char = loaded[current.lang], current.char
      if state then
        states[state] = true
        compose_accents(head, current)
        if state.has_apostrophe and IS_APOSTROPHE[char] and not letter(state, char) then
          if is_between_letters(state, current) then
            apostrophes[current], current.char = char, LETTER_APOSTROPHE
          end
        end
      end
    end
    current = current.next
  end
  return states, old, apostrophes
end

-- As lang.hyphenate, with spelling changes, seams, and breaks in the parts beside a hyphen.
function addon.hyphenate(head, ...)
  local tail = ...
  local states, old, apostrophes = prepare(head, tail)
  for state in pairs(states) do
    state.exceptions_are_fresh = false
    if state.everywhere then
      state.language:clear_patterns()
      state.language:patterns(state.everywhere)
    end
  end
  local first, last, done = native_hyphenate(head, ...)
  local words = next(states) and words_of(head, tail, old) or {}
  if break_parts(words) then
    words = words_of(head, tail, old)
  end
  for _, word in ipairs(words) do
    if next(word.discs) then
      head = finish(head, word)
    end
  end
  for state in pairs(states) do
    if state.everywhere then -- or a package that calls LuaTeX itself would get all those breaks
      state.language:clear_patterns()
    end
  end
  for glyph, char in pairs(apostrophes) do
    glyph.char = char
  end
  return first, last, done
end

-- Replace the patterns of the language with this number by those in a data file. Of the `options`,
-- `seams` is what another break of a compound costs more, and `keepparts` a boolean.
function addon.use(number, data_file, options)
  waiting[number] = { file = data_file }
  for name, value in pairs(options or {}) do
    waiting[number][name] = value
  end
end

-- LaTeX -----------------------------------------------------------------------------------------

local function stock_names(code)
  local names, path = {}, kpse.find_file("language.dat.lua")
  for name, entry in pairs(path and dofile(path) or {}) do
    if entry.patterns == "hyph-" .. code .. ".pat.txt" then
      names[#names + 1] = table.concat({ name, table.unpack(entry.synonyms or {}) }, ",")
    end
  end
  return table.concat(names, ",")
end

local function parse_options(text)
  local options, names = {}, {}
  for option in text:gsub(" ", ""):gmatch("[^,]+") do
    local bonus = option:match("^seams=(%d%d?%d?%d?%d?)$")
    if bonus or option == "seams" then
      options.seams = tonumber(bonus) or SEAM_BONUS
    elseif option == "keepparts" then
      options.keepparts = true
    elseif option:find("=") then
      fail("unknown option " .. option .. "; write a penalty as seams=100")
    else
      table.insert(names, option)
    end
  end
  return options, table.concat(names, ",")
end

-- Prints the languages that it tried if the document has none of them. Unless the options name
-- some, those are the ones that load hyph-TAG, and `also`.
function addon.use_in_latex(package, given, also)
  local code = package:gsub("^patgen%-nn%-", "")
  local options, names = parse_options(given)
  names = names ~= "" and names or (stock_names(code) .. "," .. (also or "")):gsub(",$", "")
  local found = false
  for name in names:gmatch("[^, ]+") do
    local register = token.create("l@" .. name)
    if register.cmdname == "char_given" then
      addon.use(register.mode, package .. ".dat", options)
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
