REM >Starfield
REM A flight through the stars, drawn by ARM machine code.
REM
REM BASIC reads the keys and flips the banks. Once a frame it calls the code,
REM which clears the screen, and moves, turns and draws every star.

REM MODE 141 is MODE 13 with room for a second bank. A pixel is a byte.
MODE 141:OFF
SYS "OS_Byte",4,1:REM stops the arrow keys from moving the copy cursor
ON ERROR PROCfinish
stars%=450:rows%=240:dots%=5
PROCscatter
PROCassemble
FOR bank%=1 TO 2:SYS "OS_Byte",112,bank%:PROCcaption:NEXT
bank%=1:speed=0:wanted=24:angle=0:spin=0
REPEAT
  wanted+=2*(INKEY(-42)-INKEY(-58))
  IF wanted<0 THEN wanted=0
  IF wanted>120 THEN wanted=120
  IF INKEY(0)=32 THEN speed=240:REM a burst, which dies away
  speed+=(wanted-speed)/16
  spin+=(0.003+0.04*(INKEY(-122)-INKEY(-26))-spin)/12
  angle+=spin
  REM Draw in the bank that is hidden, and then show it.
  bank%=3-bank%
  SYS "OS_Byte",112,bank%
  REM A% to D% arrive in R0 to R3.
  A%=speed:B%=4096*SIN angle:C%=4096*COS angle:D%=speed/2+1
  CALL frame
  WAIT
  SYS "OS_Byte",113,bank%
UNTIL FALSE

REM A star is four words: across, down, away, and the address of its shades.
DEF PROCscatter
LOCAL at%,hue%,step%,red,green,blue,light
DIM field% 16*stars%,shades% 4*64,scales% 4*1200
FOR hue%=0 TO 3
  READ red,green,blue
  FOR step%=0 TO 63
    light=380-step%*8:IF light<0 THEN light=0
    shades%?(64*hue%+step%)=FNpixel(red*light,green*light,blue*light)
  NEXT
NEXT
FOR at%=field% TO field%+16*(stars%-1) STEP 16
  !at%=RND(4096)-2048:at%!4=RND(4096)-2048:at%!8=RND(4096)-1
  at%!12=shades%+64*(RND(4)-1)
NEXT
REM An ARM cannot divide, so perspective is a table of multipliers.
FOR at%=0 TO 1199:scales%!(4*at%)=65536*46/(at%+8):NEXT
ENDPROC
DATA 1,1,1, 1,1,1, 0.6,0.65,1, 1,0.65,0.45

DEF FNpixel(red,green,blue)
LOCAL pixel%
SYS "ColourTrans_ReturnColourNumber",FNbyte(red)<<8 OR FNbyte(green)<<16 OR FNbyte(blue)<<24 TO pixel%
=pixel%

DEF FNbyte(level):IF level>255 THEN =255 ELSE =INT level

DEF PROCassemble
LOCAL code%,pass%
DIM code% 1023
REM Any variable can name a register.
pace=0:sine=1:cosine=2:gap=3:x=4:y=5:z=6:shade=7
across=8:down=9:left=10:star=11:screen=12:temp=14
FOR pass%=8 TO 10 STEP 2
P%=code%:L%=code%+1024
[OPT pass%
.frame
  STMFD R13!,{R0-R3,R14}
  ADR R0,question
  ADR R1,answer
  SWI "OS_ReadVduVariables"
  LDR screen,answer

  ; Clear the sky, 32 bytes at a store.
  FNzero(0,7)
  MOV across,screen
  MOV down,#rows%
.wipe
  FNstore_row
  SUBS down,down,#1
  BNE wipe

  LDMFD R13!,{R0-R3}
  LDR star,last_star
.next_star
  ; A star that passes us comes back in the far distance.
  LDMIA star,{x-shade}
  SUBS z,z,pace
  ADDMI z,z,#4096
  STR z,[star,#8]

  ; Turn it about the line of flight.
  MUL across,x,cosine
  MUL temp,y,sine
  SUB across,across,temp
  MUL down,y,cosine
  MLA down,x,sine,down
  MOV x,across,ASR #12
  MOV y,down,ASR #12

  ; Its trail is where it has just been, drawn from the faint end.
  MOV left,#dots%-1
  MLA z,left,gap,z
.next_dot
  LDR temp,scale_table
  MOV across,z,LSR #2
  LDR temp,[temp,across,LSL #2]
  MUL across,x,temp
  MUL down,y,temp
  MOV across,across,ASR #16
  MOV down,down,ASR #16
  ADD across,across,#160
  ADD down,down,#rows%/2
  CMP across,#320
  CMPLO down,#rows%
  BHS done_star
  ADD down,down,down,LSL #2
  ADD across,across,down,LSL #6
  MOV temp,z,LSR #7
  ADD temp,temp,left,LSL #2
  LDRB temp,[shade,temp]
  STRB temp,[screen,across]
  SUB z,z,gap
  SUBS left,left,#1
  BPL next_dot
.done_star
  SUB star,star,#16
  LDR temp,first_star
  CMP star,temp
  BHS next_star
  LDMFD R13!,{PC}^

.question EQUD 148:EQUD -1
.answer EQUD 0
.first_star EQUD field%
.last_star EQUD field%+16*(stars%-1)
.scale_table EQUD scales%
]
NEXT
ENDPROC

REM A function that assembles is a macro.
DEF FNzero(first%,last%)
LOCAL register%
FOR register%=first% TO last%:[OPT pass%:MOV register%,#0:]:NEXT
=0

DEF FNstore_row
LOCAL part%
FOR part%=1 TO 10:[OPT pass%:STMIA (across)!,{R0-R7}:]:NEXT
=0

DEF PROCcaption
CLS:COLOUR 42
PRINT TAB(1,31);"Arrows fly   Space boosts   Esc quits";
ENDPROC

DEF PROCfinish
ON ERROR OFF
SYS "OS_Byte",112,1:SYS "OS_Byte",113,1:SYS "OS_Byte",4,0
ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
