/* Where each part of the program lies in memory. */
ENTRY(_start)

PHDRS
{
    code PT_LOAD FLAGS(5); /* read and execute */
    data PT_LOAD FLAGS(6); /* read and write */
}

SECTIONS
{
    /* The firmware copies the image here and jumps to its first byte. The stack lies below. */
    . = 0x80000;
    __stack_top = .;

    .text : { KEEP(*(.text.boot)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.*) } :code
    .data : ALIGN(4096) { *(.data .data.*) } :data

    /* Variables that start at zero take no room in the image. boot.S clears them. */
    .bss (NOLOAD) : ALIGN(16)
    {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(16);
        __bss_end = .;
    } :data

    /DISCARD/ : { *(.comment .note.* .eh_frame) }
}
