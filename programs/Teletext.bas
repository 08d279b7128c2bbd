REM >Teletext
REM Four pages of teletext, with a weather map and a quiz.
REM
REM In MODE 7 a control code takes up a cell, and changes the rest of its
REM row. The pages below write each code as | and a letter.

MODE 7:OFF
ON ERROR PROCfinish
DIM glyph% 8,dots$(47)
page%=100:typed$=""
PROCshow_page
REPEAT
  PROCheader
  key$=INKEY$(20)
  IF key$>="0" AND key$<="9" THEN typed$+=key$ ELSE IF key$<>"" THEN typed$=""
  IF LEN typed$=3 THEN page%=VAL typed$:typed$="":PROCshow_page
  IF key$=" " THEN page%=100+(page%+1) MOD 4:PROCshow_page
  IF key$="R" OR key$="r" THEN revealed%=NOT revealed%:IF page%<>101 THEN PROCdraw_page
UNTIL FALSE

DEF PROCheader
LOCAL number$
IF typed$="" THEN number$=RIGHT$("00"+STR$page%,3) ELSE number$=LEFT$(typed$+"--",3)
PRINT TAB(1,0);"P";number$;"  RISCFAX   ";LEFT$(TIME$,3);" ";MID$(TIME$,5,6);FNcodes("  |y");MID$(TIME$,17,8);
ENDPROC

REM The letters stand for codes 129 to 157. Small ones are text colours and
REM capitals are graphics colours. Page 103 explains the rest.
DEF FNcodes(text$)
LOCAL at%,code%
REPEAT
  at%=INSTR(text$,"|")
  IF at% THEN
    code%=128+INSTR("rgybmcwf....d...RGYBMCW?./.kp",MID$(text$,at%+1,1))
    IF code%=152 AND revealed% THEN code%=32
    text$=LEFT$(text$,at%-1)+CHR$code%+MID$(text$,at%+2)
  ENDIF
UNTIL at%=0
=text$

DEF PROCshow_page
revealed%=FALSE
CLS
PROCdraw_page
ENDPROC

DEF PROCdraw_page
CASE page% OF
  WHEN 100:PROCindex
  WHEN 101:PROCweather
  WHEN 102:PROCquiz
  WHEN 103:PROChow
  OTHERWISE PRINT TAB(7,11);FNcodes("|yThere is no page ");page%;TAB(7,13);FNcodes("|cThe index is on|w100")
ENDCASE
PRINT TAB(0,24);FNcodes("|gSpace next page|yR reveal|cEsc quit");
ENDPROC

REM Prints DATA from that row down, as far as a full stop by itself.
REM Double height needs the same text on two rows.
DEF PROCtext(row%)
LOCAL text$
READ text$
WHILE text$<>"."
  PRINT TAB(0,row%);FNcodes(text$);:row%+=1
  IF INSTR(text$,"|d") THEN PRINT TAB(0,row%);FNcodes(text$);:row%+=1
  READ text$
ENDWHILE
ENDPROC

REM A graphics character is 160 plus a bit for each of its six dots, which
REM are two across and three down. The last dot is worth 64 and not 32.
DEF PROCmosaic(row%,rows%,start$)
LOCAL y%,x%,dot%,code%
FOR y%=0 TO rows%-1
  PRINT TAB(0,row%+y%);FNcodes(start$);
  FOR x%=1 TO LEN dots$(0) STEP 2
    code%=160
    FOR dot%=0 TO 5
      IF MID$(dots$(3*y%+dot% DIV 2),x%+dot% MOD 2,1)="#" THEN code%+=1<<(dot%-(dot%=5))
    NEXT
    VDU code%
  NEXT
NEXT
ENDPROC

REM The big letters are the system font, which OS_Word 10 reads.
DEF PROCbanner(title$,colours$)
LOCAL at%,y%,bit%
dots$()=""
FOR at%=1 TO LEN title$
  ?glyph%=ASC MID$(title$,at%):SYS "OS_Word",10,glyph%
  FOR y%=0 TO 7
    FOR bit%=7 TO 0 STEP -1:dots$(y%+2)+=MID$(".#",1+((glyph%?(y%+1)>>bit%) AND 1),1):NEXT
  NEXT
NEXT
dots$(0)=STRING$(8*LEN title$,".")
PROCmosaic(1,4,colours$+STRING$(17-2*LEN title$," "))
ENDPROC

DEF PROCindex
PROCbanner("RISCFAX","|b|p|Y")
RESTORE +1:PROCtext(6)
DATA "|d|yMODE 7 FITS A SCREEN IN 1,000 BYTES"
DATA " |cOther modes said to be envious",""
DATA "|B,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,",""
DATA "|d|wWEATHER|cCoat or no coat?.........|y101",""
DATA "|d|wQUIZ   |cKnow your Acorns.........|y102",""
DATA "|d|wHOW    |cThe codes behind it all..|y103",""
DATA "|b|p|c|f   Type a page number at any time",.
ENDPROC

REM The forecast is made up, and as reliable as most.
DEF PROCweather
LOCAL y%,place$,sky$()
DIM sky$(4):sky$()="|ySunny spells","|yFine and dry","|cShowers","|cFog, then rain","|mThunder"
PROCbanner("WEATHER","|b|p|C")
RESTORE +1
FOR y%=0 TO 47:READ dots$(y%):NEXT
PROCmosaic(6,16," |G")
FOR y%=0 TO 5
  READ place$
  PRINT TAB(21,6+3*y%);FNcodes("|w"+place$);TAB(33,6+3*y%);FNcodes("|g");9+y%+RND(4);"C";
  PRINT TAB(23,7+3*y%);FNcodes(sky$(RND(5)-1));
NEXT
ENDPROC
DATA ..............######..............
DATA ..............######..............
DATA ..........#..######...............
DATA .........##.######................
DATA .........#..#####.................
DATA .........#..#####.................
DATA ...........######.####............
DATA ..........#.##########............
DATA ............##########............
DATA ...........##########.............
DATA ...........##########.............
DATA ............#########.............
DATA ..........#.########..............
DATA ............######................
DATA ...........#.########.............
DATA ...........#.########.............
DATA ...........#..########............
DATA ..............#########...........
DATA ......####...##########...........
DATA ....#######..##########...........
DATA ....#######..##########...........
DATA ....#######..#.#.#######..........
DATA .....#######....########..........
DATA .##########.....#########.........
DATA .#########...#...#########........
DATA .#########...#...#########........
DATA ..########........########........
DATA .#########........#########.......
DATA ..#########......#########........
DATA ..#########......#########........
DATA ...########...#..##########.......
DATA ..#########...#############.......
DATA ...########..#.############..###..
DATA ..#########....##################.
DATA ..#########....##################.
DATA .########......##################.
DATA #######.......###################.
DATA .#####......####################..
DATA ..##........##################....
DATA ..##........##################....
DATA ..............#..#############....
DATA ..................##############..
DATA ...............################...
DATA ..............################....
DATA ..............################....
DATA .............#####..###.#.........
DATA ............####..................
DATA ...........##.....................
DATA Inverness,Glasgow,Belfast,Cambridge,Cardiff,Plymouth

DEF PROCquiz
PROCbanner("QUIZ","|r|p|W")
RESTORE +1:PROCtext(6)
DATA "|y1|wWhat did the A in ARM first mean?","  |g|?Acorn",""
DATA "|y2|wWhich came before RISC OS?","  |g|?Arthur",""
DATA "|y3|wWhat is TRUE in BBC BASIC?","  |g|?Minus one",""
DATA "|y4|wWhich mouse button is in the middle?","  |g|?Menu",""
DATA "|y5|wHow many cells has this page?","  |g|?1,000: 25 rows of 40",""
DATA "|r|p|w   Press|yR|wto reveal the answers",.
ENDPROC

DEF PROChow
PROCbanner("HOW","|g|p|B")
RESTORE +1:PROCtext(6)
DATA "|wPrint one of these with CHR$ or VDU:",""
DATA "|y129-135|rred|ggreen|yyellow|bblue|mmagenta",""
DATA "|y145-151|R~o}|G~o}|Y~o}|B~o}|M~o}|C~o}|W~o}",""
DATA "|y154   |/|R~o}|G~o}|Y~o}|wseparated",""
DATA "|y136   |f|wflashing",""
DATA "|y157    |m|p|wnew background  |k",""
DATA "|y152    |wconcealed: press R|g|?Boo!",""
DATA "|y141   |d|cdouble height",.
ENDPROC

DEF PROCfinish
ON ERROR OFF
ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
