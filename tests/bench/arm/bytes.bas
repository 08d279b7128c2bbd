REM A byte loop: fills the screen a pixel at a time, with each pixel made from the one that was there.
MODE 13:OFF
DIM code% 255,list% 11:!list%=148:list%!4=-1
SYS "OS_ReadVduVariables",list%,list%
FOR pass%=0 TO 2 STEP 2:P%=code%
[OPT pass%
.loop
LDRB R3,[R0]:ADD R3,R3,R1,LSR #2:STRB R3,[R0],#1
SUBS R1,R1,#1:BNE loop
MOV PC,R14
]
NEXT
A%=!list%:B%=320*256
FOR frame%=1 TO 49:CALL code%:NEXT
SYS "OS_CRC",0,A%,A%+B%,1 TO check%
PRINT ~check%
PRINT ;49*B%*5;" instructions"
